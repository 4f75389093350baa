//! A text that a person has edited, beside what it was.

use super::lines::{Change, align};
use super::words::words;

/// The text of both, in runs of words that were kept, removed or added.
pub fn changed_words(before: &str, after: &str) -> Vec<(Change, String)> {
    let sides = [words(before), words(after)];
    let mut runs: Vec<(Change, String)> = Vec::new();
    for (change, [old, new]) in align(&sides) {
        let word = if change == Change::Removed { sides[0][old].0 } else { sides[1][new].0 };
        match runs.last_mut() {
            Some((last, text)) if *last == change => text.push_str(word),
            _ => runs.push((change, word.to_owned())),
        }
    }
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
