//! Finding text in a review, most of which is not in the page.

use crate::hunk::Hunk;
use crate::lines::lines;
/// A line that [`search`] has found.
pub struct Found<'a> {
    /// The position of its hunk.
    pub hunk: usize,
    /// 0 for the old text, and 1 for the new.
    pub side: usize,
    /// Its number on that side.
    pub line: usize,
    /// What it says.
    pub text: &'a str,
}

/// The lines that hold `query` in any letter case.
pub fn search<'a>(hunks: impl Iterator<Item = &'a Hunk>, query: &str) -> impl Iterator<Item = Found<'a>> {
    let query = query.to_lowercase();
    hunks.enumerate().flat_map(move |(position, hunk)| {
        let has_it = |text: &str| !query.is_empty() && text.to_lowercase().contains(&query);
        let lines = if hunk.sides().into_iter().any(has_it) { lines(hunk) } else { Vec::new() };
        let found = lines.into_iter().filter(|line| has_it(line.text(hunk))).filter_map(|line| {
            let (side, number) = (line.side(), line.places[line.side()]?);
            Some(Found { hunk: position, side, line: number, text: line.text(hunk) })
        });
        found.collect::<Vec<_>>()
    })
}
