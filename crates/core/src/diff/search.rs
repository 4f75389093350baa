//! Finding text in a review, most of which is not in the page.

use super::hunk::Hunk;
use super::lines::lines;
use crate::comment::Anchor;

/// The lines that hold `query` in any letter case, each with its text.
pub fn search<'a>(
    hunks: impl Iterator<Item = &'a Hunk>,
    query: &str,
) -> impl Iterator<Item = (Anchor, &'a str)> {
    let query = query.to_lowercase();
    hunks.enumerate().flat_map(move |(position, hunk)| {
        let has_it = |text: &str| !query.is_empty() && text.to_lowercase().contains(&query);
        let lines = if hunk.sides().into_iter().any(has_it) { lines(hunk) } else { Vec::new() };
        let found = lines.into_iter().filter(|line| has_it(line.text(hunk))).filter_map(|line| {
            let (side, number) = (line.side(), line.places[line.side()]?);
            Some((Anchor { hunk: position, lines: [number; 2], side, ..Anchor::default() }, line.text(hunk)))
        });
        found.collect::<Vec<_>>()
    })
}
