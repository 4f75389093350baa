//! A text that a person has edited, beside what it was.

use crate::hunk::Hunk;
use crate::lines::{Change, align};
use crate::words::words;

/// The text of both, in runs of words that were kept, removed or added.
pub fn changed_words(before: &str, after: &str) -> Vec<(Change, String)> {
    let sides = [words(before), words(after)];
    let steps = align(&sides);
    let is_change =
        |at: Option<usize>| at.and_then(|at| steps.get(at)).is_some_and(|step| step.0 != Change::Kept);
    let mut runs = Vec::new();
    // What was kept, and then what was removed and added after it.
    let mut texts: [String; 3] = Default::default();
    let mut flush = |texts: [String; 3]| {
        runs.extend(
            [Change::Kept, Change::Removed, Change::Added]
                .into_iter()
                .zip(texts)
                .filter(|(_, text)| !text.is_empty()),
        )
    };
    for (at, (change, [old, new])) in steps.iter().copied().enumerate() {
        let word = if change == Change::Removed { sides[0][old].0 } else { sides[1][new].0 };
        let follows_change = is_change(at.checked_sub(1));
        // A space between two changed words joins them, so that a phrase reads as one.
        if change == Change::Kept && word == " " && follows_change && is_change(Some(at + 1)) {
            texts[1..].iter_mut().for_each(|text| text.push(' '));
            continue;
        }
        if change == Change::Kept && follows_change {
            flush(std::mem::take(&mut texts));
        }
        texts[change as usize].push_str(word);
    }
    flush(texts);
    runs
}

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
