//! Telling the Markdown in a question from what only looks like it, as `__init__.py`, `*.rs` and `C:\temp` do.

use std::ops::Range;

use crate::images::{images_in, without_images};

/// The renderers leave a longer text plain. Its images do not count.
const MOST_BYTES: usize = 20_000;
/// What Markdown would take for syntax inside a line.
const SPECIAL: &str = r"\`*_~[<&";

/// A text in which some Markdown was meant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Markup {
    /// For a Markdown renderer, with everything else escaped.
    pub markdown: String,
    /// Without the marks inside its lines, for a link or a summary.
    pub plain: String,
    has_marks: bool,
}

impl Markup {
    /// `None` if nothing in the text was meant as Markdown.
    pub fn read(text: &str) -> Option<Self> {
        let mut markup = Self::default();
        let (has_lines, mut fence) = (text.trim().contains('\n'), None);
        let is_short = |text: &str| without_images(text, str::to_owned).len() <= MOST_BYTES;
        for line in Some(text.trim()).filter(|text| is_short(text))?.split_inclusive('\n') {
            let opening =
                ["```", "~~~"].into_iter().find(|mark| has_lines && line.trim_start().starts_with(mark));
            match (fence, opening) {
                (Some(open), _) if opening != Some(open) => markup.verbatim(line),
                (Some(_), _) | (None, Some(_)) => {
                    fence = opening.filter(|_| fence.is_none());
                    markup.mark(line);
                }
                (None, None) => markup.line(line, has_lines),
            }
        }
        (markup.has_marks && is_short(&markup.markdown)).then_some(markup)
    }

    fn mark(&mut self, mark: &str) {
        self.markdown += mark;
        self.has_marks = true;
    }

    fn verbatim(&mut self, text: &str) {
        self.markdown += text;
        self.plain += text;
    }

    /// A lone line is a sentence, even if it starts as "# of workers" or "> 5 GB" does.
    fn line(&mut self, line: &str, may_be_block: bool) {
        let rest = line.trim_start_matches([' ', '\t']);
        let digits = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let length = match &rest.as_bytes()[digits..] {
            [b'.' | b')', b' ', ..] if digits > 0 => digits + 1,
            [b'-' | b'+' | b'*', b' ', ..] | [b'>' | b'|', ..] if digits == 0 => 1,
            _ if rest.trim_start_matches('#').starts_with(' ') => {
                rest.len() - rest.trim_start_matches('#').len()
            }
            _ => 0,
        };
        let (opening, rest) = line.split_at(line.len() - rest.len() + length);
        if length > 0 && !may_be_block {
            // The escape stands before the sign, which comes after any digits.
            self.markdown += &format!("{}\\{}", &opening[..digits], &opening[digits..]);
            self.plain += opening;
        } else {
            self.verbatim(opening);
            self.has_marks |= length > 0;
        }
        let mut end = 0;
        // One that is quoted as code is no picture.
        for (place, alt) in
            images_in(rest).into_iter().filter(|(place, _)| !rest[..place.start].ends_with('`'))
        {
            self.inline(&rest[end..place.start], 0);
            self.plain += alt;
            end = place.end;
            self.mark(&rest[place]);
        }
        self.inline(&rest[end..], 0);
    }

    fn inline(&mut self, text: &str, depth: usize) {
        let mut at = 0;
        while let Some(c) = text[at..].chars().next() {
            let rest = &text[at..];
            let run = &rest[..rest.len() - rest.trim_start_matches(c).len()];
            let length = if let Some(Range { start, end }) = (c == '`').then(|| code(rest, run)).flatten() {
                self.mark(run);
                self.verbatim(&rest[start..end]);
                self.mark(run);
                end + run.len()
            } else if let Some(end) = (depth < 2).then(|| emphasis(&text[..at], rest, run)).flatten() {
                self.mark(run);
                self.inline(&rest[run.len()..end], depth + 1);
                self.mark(run);
                end + run.len()
            } else if let Some((label, end)) = link(rest).filter(|_| !text[..at].ends_with('!')) {
                self.mark("[");
                self.inline(label, depth + 1);
                self.mark(&rest[1 + label.len()..end]);
                end
            } else if is_address(rest) {
                // An escape would become a part of it.
                let address =
                    rest.split(|c: char| c.is_whitespace() || "<>*`".contains(c)).next().unwrap_or(rest);
                self.verbatim(address);
                address.len()
            } else {
                self.markdown +=
                    &if SPECIAL.contains(c) { run.replace(c, &format!("\\{c}")) } else { run.to_owned() };
                self.plain += run;
                run.len()
            };
            at += length;
        }
    }
}

fn is_address(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// The text between a run of backticks and the next run of that length.
fn code(text: &str, run: &str) -> Option<Range<usize>> {
    let is_whole = |at: &usize| !text[..*at].ends_with('`') && !text[at + run.len()..].starts_with('`');
    text.match_indices(run).map(|(at, _)| at).filter(|at| *at > 0).find(is_whole).map(|end| run.len()..end)
}

/// Where the marks close, if `text` starts with some that stand around words and not inside a name or a glob.
fn emphasis(before: &str, text: &str, run: &str) -> Option<usize> {
    // `__init__` is far more common in a question than that way to write bold.
    let mark = run.chars().next().filter(|_| ["*", "**", "***", "_", "~~"].contains(&run))?;
    // Chinese and Japanese have no spaces between words.
    let is_apart =
        |c: char, signs: &str| c.is_whitespace() || signs.contains(c) || (mark == '*' && c >= '\u{2000}');
    let starts_word = text[run.len()..].starts_with(|c: char| c.is_alphanumeric() || "`\"'([$“".contains(c));
    if !starts_word || !before.chars().next_back().is_none_or(|c| is_apart(c, "([\"'")) {
        return None;
    }
    let closes = |at: &usize| {
        let (inside, after) = (&text[..*at], &text[at + run.len()..]);
        let ends_word = !inside
            .ends_with(|c: char| c.is_whitespace() || c == mark || c == '/' || (c == '.' && run.len() == 1));
        let is_in_code = inside.matches('`').count() % 2 == 1;
        let after = after.strip_prefix('.').unwrap_or(after);
        ends_word && !is_in_code && after.chars().next().is_none_or(|c| is_apart(c, ",;:!?)]\"'-"))
    };
    // A mark after a space opens something else. Only the next few are tried, which keeps a long line quick.
    let later = text.match_indices(run).map(|(at, _)| at).skip(1).take(if mark == '_' { 1 } else { 4 });
    later.take_while(|at| !text[..*at].ends_with(' ')).find(closes)
}

/// The label of the web link that `text` starts with, and where that ends.
fn link(text: &str) -> Option<(&str, usize)> {
    let (label, rest) = text.strip_prefix('[')?.split_once(']')?;
    let address = rest.strip_prefix('(').filter(|address| is_address(address))?.split_once(')')?.0;
    (!label.trim().is_empty() && !label.contains('[') && !address.contains(char::is_whitespace))
        .then_some((label, label.len() + address.len() + "[]()".len()))
}
