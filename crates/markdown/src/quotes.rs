//! Finding words that were selected in the rendered text in its source.

use crate::blocks::Block;

/// Rendering drops signs and keeps letters.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_ascii_alphanumeric() || !c.is_ascii()).collect()
}

/// Finds quotes in some lines of source, by their letters alone.
pub struct QuoteFinder {
    all: String,
    line_ends: Vec<usize>,
    first_line: usize,
}

impl QuoteFinder {
    /// `first_line` is the number of the text's first line.
    pub fn of(text: &str, first_line: usize) -> Self {
        let mut all = String::new();
        let mut end_of = |line| {
            all += &letters(line);
            all.len()
        };
        let line_ends = text.split('\n').map(&mut end_of).collect();
        Self { all, line_ends, first_line }
    }

    /// The first and the last line of each place that has the quote.
    pub fn places(&self, quote: &str) -> Vec<[usize; 2]> {
        let (quote, line_at) = (letters(quote), |offset: usize| {
            self.first_line + self.line_ends.partition_point(|end| *end <= offset)
        });
        let found = (!quote.is_empty()).then(|| self.all.match_indices(&quote)).into_iter().flatten();
        found.map(|(at, _)| [line_at(at), line_at(at + quote.len() - 1)]).collect()
    }
}

/// The source lines of words that were selected in these blocks. Failing that, all of their lines.
///
/// `shown` is the first block's rendered text up to the selection, and all of it. They tell repeated words apart.
pub fn lines_of_quote(
    document: &str,
    [first, last]: [&Block; 2],
    quote: &str,
    shown: [&str; 2],
) -> [usize; 2] {
    let places = QuoteFinder::of(&document[first.range.start..last.range.end], first.lines[0]).places(quote);
    let [earlier, all] = shown.map(|text| QuoteFinder::of(text, 1).places(quote).len());
    let place =
        if places.len() == 1 { places.first() } else { places.get(earlier).filter(|_| all == places.len()) };
    place.copied().unwrap_or([first.lines[0], last.lines[1]])
}
