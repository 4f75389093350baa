//! Finds which old node each new one is a version of.

use std::mem::discriminant;

use askpanel_diff::{Change, align_within};

use crate::node::Node;

/// Past this many blocks or lines between the first change and the last, all of them count as replaced.
const MOST_COMPARED: usize = 60_000;
/// How many nodes ahead a version of one is looked for.
const WINDOW: usize = 8;
/// The share of words that two versions of one node have in common, at least.
const LEAST_LIKENESS: f32 = 0.4;
/// Likeness goes by this many words at the start.
const MOST_WORDS: usize = 200;

/// One step through two lists.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Match {
    Same,
    Alike,
    Removed,
    Added,
}

impl Match {
    /// The old item and the new one that this step is about.
    pub(super) fn take<T>(
        self,
        old: &mut impl Iterator<Item = T>,
        new: &mut impl Iterator<Item = T>,
    ) -> [Option<T>; 2] {
        [
            (self != Self::Added).then(|| old.next()).flatten(),
            (self != Self::Removed).then(|| new.next()).flatten(),
        ]
    }
}

pub(super) fn match_up(keys: &[Vec<String>; 2], nodes: &[Vec<&Node>; 2]) -> Vec<Match> {
    let sides = keys.each_ref().map(|keys| keys.iter().map(|key| (key.as_str(), false)).collect());
    let steps = align_within(MOST_COMPARED, &sides);
    let mut matches = Vec::with_capacity(steps.len());
    for run in steps.chunk_by(|one, next| one.0 != Change::Kept && next.0 != Change::Kept) {
        let (change, [old, new]) = run[0];
        let removed = run.iter().filter(|step| step.0 == Change::Removed).count();
        match change {
            Change::Kept => matches.push(Match::Same),
            _ => pair(&nodes[0][old..old + removed], &nodes[1][new..new + run.len() - removed], &mut matches),
        }
    }
    matches
}

/// Pairs up a run of removed nodes with the run that was added in its place, in order.
fn pair(old: &[&Node], new: &[&Node], matches: &mut Vec<Match>) {
    let is_one_sided = old.is_empty() || new.is_empty();
    let [old_words, new_words] = [old, new]
        .map(|nodes| Vec::from_iter(nodes.iter().filter(|_| !is_one_sided).map(|node| word_hashes(node))));
    let likeness = |was: usize, is: usize| match discriminant(&old[was].kind) == discriminant(&new[is].kind) {
        true => shared_part(&old_words[was], &new_words[is]),
        false => 0.0,
    };
    // What was removed comes before what stands in its place.
    let mut flush = |removed: usize, added: usize, is_paired: bool| {
        matches.extend(
            [(Match::Removed, removed), (Match::Added, added), (Match::Alike, is_paired.into())]
                .into_iter()
                .flat_map(|(step, count)| std::iter::repeat_n(step, count)),
        );
    };
    let (mut next_old, mut next_new) = (0, 0);
    for is in 0..new.len() {
        let best = |best: Option<(usize, f32)>, was: usize| {
            let own = likeness(was, is);
            if own >= LEAST_LIKENESS && best.is_none_or(|(_, best)| own > best) {
                Some((was, own))
            } else {
                best
            }
        };
        let has_no_better = |(was, own): &(usize, f32)| {
            (is + 1..new.len().min(is + WINDOW)).all(|later| likeness(*was, later) <= *own)
        };
        if let Some((was, _)) =
            (next_old..old.len().min(next_old + WINDOW)).fold(None, best).filter(has_no_better)
        {
            flush(was - next_old, is - next_new, true);
            (next_old, next_new) = (was + 1, is + 1);
        }
    }
    flush(old.len() - next_old, new.len() - next_new, false);
}

/// Sorted. In scripts without spaces, each character is a word.
fn word_hashes(node: &Node) -> Vec<u32> {
    let (mut hashes, mut hash) = (Vec::new(), 0u32);
    for c in node.plain_text().chars().chain([' ']) {
        if c.is_alphanumeric() {
            hash = hash.wrapping_mul(31).wrapping_add(c.to_ascii_lowercase().into());
        }
        if hash != 0 && (!c.is_alphanumeric() || c >= '\u{e00}') {
            hashes.push(std::mem::take(&mut hash));
        }
        if hashes.len() == MOST_WORDS {
            break;
        }
    }
    hashes.sort_unstable();
    hashes
}

fn shared_part(one: &[u32], other: &[u32]) -> f32 {
    let (mut shared, mut rest) = (0, other);
    for hash in one {
        rest = &rest[rest.iter().take_while(|other| *other < hash).count()..];
        if rest.first() == Some(hash) {
            (shared, rest) = (shared + 2, &rest[1..]);
        }
    }
    if one.is_empty() && other.is_empty() { 1.0 } else { shared as f32 / (one.len() + other.len()) as f32 }
}
