//! The phrases in which two versions of a text differ. The time that this takes grows no faster than the texts.

use std::ops::Range;

use crate::lines::{Change, align_within};
use crate::words::{MOST_WORDS, words};

/// Past this many lines between the first change and the last, all of them count as replaced.
const MOST_LINES: usize = 60_000;

/// Some bytes of a text, and those that stand in their place in a later version. Either may be empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    /// In the earlier version.
    pub before: Range<usize>,
    /// In the later one.
    pub after: Range<usize>,
}

/// The phrases that differ, joined where few words stand between two that were each replaced.
///
/// A sentence that was rewritten reads better whole than around the words that it has kept.
fn rewritten_parts(sides: &[Vec<(&str, bool)>; 2]) -> Vec<Replacement> {
    let length = |side: usize, run: &Range<usize>| {
        sides[side][run.clone()].iter().map(|(word, _)| word.len()).sum::<usize>()
    };
    let size = |change: &Replacement| length(0, &change.before).min(length(1, &change.after));
    let mut rewritten: Vec<Replacement> = Vec::new();
    let mut last_size = 0;
    for next in phrases(sides) {
        let own_size = size(&next);
        match rewritten.last_mut() {
            Some(last)
                if length(1, &(last.after.end..next.after.start)) <= last_size + own_size
                    && last_size.min(own_size) > 0 =>
            {
                (last.before.end, last.after.end) = (next.before.end, next.after.end);
            }
            _ => rewritten.push(next),
        }
        last_size = own_size;
    }
    rewritten
}

/// Runs of words that were kept, removed or added. A run has the positions of the new words, unless it was removed.
pub fn word_runs(sides: &[Vec<(&str, bool)>; 2]) -> Vec<(Change, Range<usize>)> {
    let (mut runs, mut end) = (Vec::new(), 0);
    for Replacement { before, after } in rewritten_parts(sides) {
        runs.extend([
            (Change::Kept, end..after.start),
            (Change::Removed, before),
            (Change::Added, after.clone()),
        ]);
        end = after.end;
    }
    runs.push((Change::Kept, end..sides[1].len()));
    runs.retain(|(_, run)| !run.is_empty());
    runs
}

/// By positions of words. A space between two changed words joins them, so that a phrase reads as one.
fn phrases(sides: &[Vec<(&str, bool)>; 2]) -> Vec<Replacement> {
    let mut phrases: Vec<Replacement> = Vec::new();
    for next in changed_runs(MOST_WORDS, sides) {
        match phrases.last_mut() {
            Some(last) if sides[1][last.after.end..next.after.start] == [(" ", false)] => {
                (last.before.end, last.after.end) = (next.before.end, next.after.end);
            }
            _ => phrases.push(next),
        }
    }
    phrases
}

/// By positions of tokens.
fn changed_runs(most: usize, sides: &[Vec<(&str, bool)>; 2]) -> Vec<Replacement> {
    let steps = align_within(most, sides);
    let runs = steps.chunk_by(|one, next| (one.0 == Change::Kept) == (next.0 == Change::Kept));
    let replacement = |run: &[(Change, [usize; 2])]| {
        let ([old, new], removed) = (run[0].1, run.iter().filter(|step| step.0 == Change::Removed).count());
        Replacement { before: old..old + removed, after: new..new + run.len() - removed }
    };
    runs.filter(|run| run[0].0 != Change::Kept).map(replacement).collect()
}

/// Turns positions of tokens into bytes, counted from `starts`.
fn in_bytes(runs: Vec<Replacement>, sides: &[Vec<(&str, bool)>; 2], starts: [usize; 2]) -> Vec<Replacement> {
    let offsets = [0, 1].map(|side| {
        let ends = sides[side].iter().scan(starts[side], |end, (token, _)| {
            *end += token.len();
            Some(*end)
        });
        Vec::from_iter([starts[side]].into_iter().chain(ends))
    });
    let bytes = |side: usize, run: Range<usize>| offsets[side][run.start]..offsets[side][run.end];
    runs.into_iter()
        .map(|run| Replacement { before: bytes(0, run.before), after: bytes(1, run.after) })
        .collect()
}

/// The phrases that differ, in order. Lines are compared first, and then the words of those that differ.
pub fn replacements(before: &str, after: &str) -> Vec<Replacement> {
    let lines = [before, after].map(|text| text.split_inclusive('\n').map(|line| (line, false)).collect());
    let in_lines = |changed: Replacement| {
        let starts = [changed.before.start, changed.after.start];
        let sides = [words(&before[changed.before]), words(&after[changed.after])];
        in_bytes(phrases(&sides), &sides, starts)
    };
    in_bytes(changed_runs(MOST_LINES, &lines), &lines, [0, 0]).into_iter().flat_map(in_lines).collect()
}

/// The text of both, in runs of words that were kept, removed or added.
pub fn changed_words(before: &str, after: &str) -> Vec<(Change, String)> {
    let (mut runs, mut end) = (Vec::new(), 0);
    for change in replacements(before, after) {
        runs.push((Change::Kept, &after[end..change.after.start]));
        end = change.after.end;
        runs.extend([(Change::Removed, &before[change.before]), (Change::Added, &after[change.after])]);
    }
    runs.push((Change::Kept, &after[end..]));
    runs.into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(change, text)| (change, text.to_owned()))
        .collect()
}
