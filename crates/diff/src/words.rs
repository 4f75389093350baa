//! The words that changed within changed lines.

use crate::hunk::Hunk;
use crate::lines::{Change, Line, compare};

/// Past this many words in a run of changed lines, none of them is marked.
pub(super) const MOST_WORDS: usize = 10_000;

/// For each byte of `before` and of `after`, whether it is in a changed word.
pub(super) fn changed_bytes(hunk: &Hunk, lines: &[Line]) -> [Vec<bool>; 2] {
    let texts = hunk.sides();
    let mut changed = texts.map(|text| vec![false; text.len()]);
    for run in lines.split(|line| line.change == Change::Kept) {
        let (removed, added) = run.split_at(run.partition_point(|line| line.change == Change::Removed));
        let extent = |lines: &[Line]| Some(lines.first()?.range.start..lines.last()?.range.end);
        let (Some(old), Some(new)) = (extent(removed), extent(added)) else { continue };
        let starts = [old.start, new.start];
        let sides = [words(&texts[0][old]), words(&texts[1][new])];
        if sides[0].len() + sides[1].len() > MOST_WORDS {
            continue;
        }
        let diff = compare(&sides);
        for (side, words) in sides.iter().enumerate() {
            let mut start = starts[side];
            for (at, (word, _)) in (0..).zip(words) {
                let is_changed = if side == 0 { diff.is_removed(at) } else { diff.is_added(at) };
                changed[side][start..start + word.len()].fill(is_changed);
                start += word.len();
            }
        }
        for line in run {
            let (text, changed) = (line.text(hunk), &mut changed[line.side()][line.range.clone()]);
            let indent = text.len() - text.trim_start_matches(is_blank).len();
            // Where lines come or go, an indent is often matched with that of the wrong line.
            if removed.len() != added.len() && changed[indent..].contains(&true) {
                changed[..indent].fill(false);
            }
            tidy(text.as_bytes(), changed);
        }
    }
    changed
}

/// Runs of letters and digits, runs of blanks, and every other character by itself.
pub fn words(text: &str) -> Vec<(&str, bool)> {
    // Scripts that are written without spaces start at U+0E00.
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_' || ('\u{c0}'..'\u{e00}').contains(&c);
    let mut words = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let goes_on = |c: char| if is_blank(first) { is_blank(c) } else { is_letter(c) };
        let length = rest.find(|c| !goes_on(c)).unwrap_or(rest.len()).max(first.len_utf8());
        words.push((&rest[..length], false));
        rest = &rest[length..];
    }
    words
}

fn is_blank(c: char) -> bool {
    c == ' ' || c == '\t'
}

/// Joins marks across a space, and takes them off a line that is mostly new.
fn tidy(line: &[u8], changed: &mut [bool]) {
    let visible = || (0..line.len()).filter(|&at| !line[at].is_ascii_whitespace());
    if visible().filter(|&at| changed[at]).count() * 4 > visible().count() * 3 {
        changed.fill(false);
    }
    for at in 1..line.len().saturating_sub(1) {
        changed[at] |= line[at] == b' ' && changed[at - 1] && changed[at + 1];
    }
}
