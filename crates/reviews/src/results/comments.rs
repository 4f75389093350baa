//! The notes and line comments of a review of changes.

use askpanel_core::Answer;
use askpanel_core::kinds::{Kind, PlacedComment};
use askpanel_core::review::SIDES;
use askpanel_dialects::Request;
use serde_json::{Value, json};

/// Returns a line of text for each answer that has a note.
pub fn notes_in(answers: &[Answer]) -> impl Iterator<Item = String> {
    answers.iter().filter_map(Answer::note).map(|note| format!("note: {note}"))
}

/// Returns the notes and comments of a review of changes, as one line of text each.
pub fn remarks_in(request: &Request, answers: &[Answer]) -> Vec<String> {
    notes_in(answers).chain(comments_in(request, answers).iter().map(describe)).collect()
}

/// Returns the line comments as a list of `{path, side, lines, text}`.
pub fn comments_as_json(request: &Request, answers: &[Answer]) -> Value {
    comments_in(request, answers).iter().map(comment_as_json).collect()
}

fn comments_in<'a>(request: &'a Request, answers: &'a [Answer]) -> Vec<PlacedComment<'a>> {
    let Kind::CodeDiff(diff) = &request.set.asks()[0].kind else { return Vec::new() };
    answers.iter().flat_map(|answer| diff.comments(answer)).collect()
}

fn describe(comment: &PlacedComment) -> String {
    format!("{}: {}: {}", if comment.is_remark { "remark" } else { "comment" }, comment.place(), comment.text)
}

pub(super) fn comment_as_json(comment: &PlacedComment) -> Value {
    json!({ "path": comment.file.path, "side": SIDES[comment.side], "lines": comment.lines, "text": comment.text })
}
