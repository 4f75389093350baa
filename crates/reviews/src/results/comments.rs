//! The notes and line comments of a review of changes.

use askpanel_core::Answer;
use askpanel_core::kinds::{CodeDiffSpec, Kind, PlacedComment, place};
use askpanel_core::review::SIDES;
use askpanel_dialects::Request;
use askpanel_diff::{changes_between, unified_diff};
use serde_json::{Value, json};

use crate::history::new_ids;

/// Returns a line of text for each answer that has a note.
pub fn notes_in(answers: &[Answer]) -> impl Iterator<Item = String> {
    answers.iter().filter_map(Answer::note).map(|note| format!("note: {note}"))
}

/// Returns the notes and comments of a review of changes, and the edits that were not accepted, each as a text.
pub fn remarks_in(request: &Request, answers: &[Answer]) -> Vec<String> {
    let mut remarks = Vec::from_iter(notes_in(answers));
    if let (Kind::CodeDiff(diff), Some(answer)) = (&request.set.asks()[0].kind, answers.first()) {
        remarks.extend(diff.comments(answer).iter().map(describe));
        remarks.extend(diff.edits(answer, false).into_iter().map(|(file, hunk, edited)| {
            let edits = unified_diff(changes_between(&hunk.after, edited));
            format!("suggestion for the rejected {}:\n{}", place(file, hunk), edits.trim_end())
        }));
    }
    remarks
}

/// Returns the line comments as a list of `{id, path, side, lines, text}`.
pub fn comments_as_json(request: &Request, answers: &[Answer]) -> Value {
    match (&request.set.asks()[0].kind, answers.first()) {
        (Kind::CodeDiff(diff), Some(answer)) => comments_with_ids(diff, answer),
        _ => json!([]),
    }
}

fn describe(comment: &PlacedComment) -> String {
    format!("{}: {}: {}", if comment.is_remark { "remark" } else { "comment" }, comment.place(), comment.text)
}

pub(super) fn comments_with_ids(diff: &CodeDiffSpec, answer: &Answer) -> Value {
    let as_json = |(comment, id): (PlacedComment, String)| json!({ "id": id, "path": comment.file.path, "side": SIDES[comment.side], "lines": comment.lines, "text": comment.text });
    diff.comments(answer).into_iter().zip(new_ids(&diff.threads)).map(as_json).collect()
}
