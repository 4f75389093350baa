//! A text that a person has edited, beside what it was.

use crate::hunk::Hunk;
use crate::lines::{Change, align};
/// A text as a browser's field holds it.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Undoes that for an edit of `original`. A kept line gets its own ending back, and a new one the commonest.
pub fn with_line_ends_of(original: &str, edited: &str) -> String {
    if !original.contains('\r') {
        return edited.to_owned();
    }
    let usual =
        if original.matches("\r\n").count() * 2 > original.matches('\n').count() { "\r\n" } else { "\n" };
    let [old_lines, new_lines] = [original, edited].map(split_lines);
    let sides = [&old_lines, &new_lines].map(|lines| lines.iter().map(|(text, _)| (*text, false)).collect());
    let mut text = String::new();
    for (change, [old, new]) in align(&sides).into_iter().filter(|(change, _)| *change != Change::Removed) {
        let (line, ending) = new_lines[new];
        text += line;
        text += match change {
            _ if ending.is_empty() => "",
            Change::Kept if !old_lines[old].1.is_empty() => old_lines[old].1,
            _ => usual,
        };
    }
    text
}

/// Each line, and its ending.
fn split_lines(mut text: &str) -> Vec<(&str, &str)> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
        let (ending, rest) = rest.split_at(if rest.starts_with("\r\n") { 2 } else { rest.len().min(1) });
        lines.push((line, ending));
        text = rest;
    }
    lines
}

impl Hunk {
    /// Whether the part of `after` before the fixed ending ends in a line feed, which an editor does not show.
    fn hides_line_feed(&self) -> bool {
        !self.fixed_ending().is_empty() || self.after.ends_with('\n')
    }

    /// What an editor shows of a version of `after`.
    pub fn to_editor(&self, version: &str) -> String {
        let text = with_line_feeds(version.strip_suffix(self.fixed_ending()).unwrap_or(version));
        text.strip_suffix('\n').filter(|_| self.hides_line_feed()).unwrap_or(&text).to_owned()
    }

    /// The version of `after` that an editor's text stands for.
    pub fn typed_version(&self, typed: &str) -> String {
        if typed == self.to_editor(&self.after) {
            return self.after.clone();
        }
        let line_feed = if self.hides_line_feed() && !typed.is_empty() { "\n" } else { "" };
        with_line_ends_of(&self.after, &format!("{typed}{line_feed}")) + self.fixed_ending()
    }
}
