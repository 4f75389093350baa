//! Names some words of a text in a way that another program can find them: by their lines, and as they are written.

use std::ops::Range;

use askpanel_diff::{Replacement, replacements};

/// Some words of a text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quote {
    /// The first and the last, counted from 1.
    pub lines: [usize; 2],
    /// As they are in the source.
    pub words: String,
    /// Which match within those lines is meant, from 1. It is 0 where there is only one.
    pub occurrence: usize,
}

/// A text, and where its lines start.
#[derive(Debug)]
pub struct NumberedText {
    text: String,
    line_starts: Vec<usize>,
}

impl NumberedText {
    /// Counts the lines.
    pub fn new(text: &str) -> Self {
        let starts = text.match_indices('\n').map(|(at, _)| at + 1).filter(|at| *at < text.len());
        Self { line_starts: [0].into_iter().chain(starts).collect(), text: text.to_owned() }
    }

    /// All of it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of the line that has this byte.
    pub fn line_at(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= byte)
    }

    /// The bytes of some lines, as far as it has them.
    pub fn bytes_of(&self, [first, last]: [usize; 2]) -> Range<usize> {
        let start_of = |at: usize| self.line_starts.get(at).copied().unwrap_or(self.text.len());
        start_of(first.saturating_sub(1).min(last))..start_of(last)
    }

    fn lines_of(&self, bytes: &Range<usize>) -> [usize; 2] {
        [bytes.start, bytes.end.saturating_sub(1).max(bytes.start)].map(|byte| self.line_at(byte))
    }

    /// The words in these bytes, without the blanks around them. `None` if there are none.
    pub fn quote(&self, bytes: Range<usize>) -> Option<Quote> {
        let text = self.text.get(bytes.clone())?;
        let start = bytes.end - text.trim_start().len();
        Some(self.quote_exactly(start..start + text.trim().len())).filter(|quote| !quote.words.is_empty())
    }

    fn quote_exactly(&self, bytes: Range<usize>) -> Quote {
        self.quote_within(bytes.clone(), self.lines_of(&bytes))
    }

    pub(crate) fn quote_within(&self, bytes: Range<usize>, lines: [usize; 2]) -> Quote {
        let (within, words) = (self.bytes_of(lines), &self.text[bytes.clone()]);
        let starts =
            Vec::from_iter(self.text[within.clone()].match_indices(words).map(|(at, _)| within.start + at));
        match starts.binary_search(&bytes.start) {
            Ok(at) => Quote {
                lines,
                words: words.to_owned(),
                occurrence: if starts.len() > 1 { at + 1 } else { 0 },
            },
            // It overlaps an earlier match, as the end of "aaa" does. From the line's start, it is the first.
            Err(_) => self.quote_within(within.start..bytes.end, lines),
        }
    }

    /// The bytes of a quote, if its lines have it.
    pub fn find(&self, Quote { lines, words, occurrence }: &Quote) -> Option<Range<usize>> {
        let within = self.bytes_of(*lines);
        let mut matches = self.text[within.clone()].match_indices(words.as_str());
        let start = within.start + matches.nth(occurrence.saturating_sub(1)).filter(|_| !words.is_empty())?.0;
        Some(start..start + words.len())
    }

    /// Where quotes of this text are in a version of it that a person has edited.
    ///
    /// A quote whose words were changed becomes one of the new words. One whose words were erased keeps them, at the
    /// lines where they were, and finds them again if they are pasted.
    pub fn follow<'a>(&'a self, edited: &'a Self) -> impl Fn(&Quote) -> Quote + 'a {
        let changes = replacements(&self.text, &edited.text);
        move |quote| {
            let found = self.find(quote);
            let old = found.clone().unwrap_or_else(|| self.bytes_of(quote.lines));
            let new = moved(&changes, &old);
            let pasted = || changes.iter().find_map(|change| edited.find_around(&quote.words, &change.after));
            let is_erased = edited.text[new.clone()].trim().is_empty();
            if found.is_some() && !is_erased {
                let is_touched = changes
                    .iter()
                    .any(|change| change.before.start <= old.end && old.start <= change.before.end);
                let new = if is_touched { edited.whole_words(new) } else { new };
                // The quote of a long block ends before its lines do.
                let ([first, last], further) =
                    (edited.lines_of(&new), quote.lines[1] - self.lines_of(&old)[1]);
                return edited
                    .quote_within(new, [first, last.saturating_add(further).min(edited.line_starts.len())]);
            }
            // One letter is what is left of a word that was rubbed out, and is found anywhere.
            let is_stub = quote.words.chars().nth(1).is_none();
            if let Some(bytes) = pasted().filter(|_| !is_stub) {
                return edited.quote_exactly(bytes);
            }
            let stranded = Quote { lines: edited.lines_of(&new), words: quote.words.clone(), occurrence: 0 };
            // It must not pass to the same words elsewhere in its line.
            let is_misleading = is_stub || edited.find(&stranded).is_some();
            is_misleading.then(|| edited.quote(edited.bytes_of(stranded.lines))).flatten().unwrap_or(stranded)
        }
    }

    /// A match of some words that takes in some of these bytes.
    fn find_around(&self, words: &str, bytes: &Range<usize>) -> Option<Range<usize>> {
        let within = self.bytes_of(self.lines_of(bytes));
        let matches = self.text[within.clone()].match_indices(words).map(|(at, _)| within.start + at);
        matches
            .map(|start| start..start + words.len())
            .find(|found| found.start < bytes.end && bytes.start < found.end && !bytes.is_empty())
    }

    /// Letters that are typed at either end of a quote become a part of it.
    fn whole_words(&self, bytes: Range<usize>) -> Range<usize> {
        let is_letter = |c: char| c.is_alphanumeric() && c < '\u{e00}';
        let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
        before.trim_end_matches(is_letter).len()..self.text.len() - after.trim_start_matches(is_letter).len()
    }
}

/// Where some bytes are after these changes. They take in whatever has replaced a part of them.
fn moved(changes: &[Replacement], bytes: &Range<usize>) -> Range<usize> {
    let shifted = |passed: usize, byte: usize| {
        passed.checked_sub(1).map_or(byte, |last| byte - changes[last].before.end + changes[last].after.end)
    };
    let passed = changes.partition_point(|change| change.before.end <= bytes.start);
    let start = match changes.get(passed).filter(|change| change.before.start <= bytes.start) {
        Some(around) => around.after.start,
        None => shifted(passed, bytes.start),
    };
    let begun = changes.partition_point(|change| change.before.start < bytes.end);
    let end =
        match begun.checked_sub(1).map(|last| &changes[last]).filter(|change| bytes.end <= change.before.end)
        {
            Some(around) => around.after.end,
            None => shifted(begun, bytes.end),
        };
    start..end.max(start)
}
