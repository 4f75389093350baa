//! Summarises the result of a review for an agent.

use askpanel_core::kinds::{CodeDiffSpec, Hunk, Kind};
use askpanel_core::review::cautions_in;
use askpanel_core::{Answer, AskSet, Status};
use askpanel_diff::{changes_between, unified_diff};
use serde_json::{Map, Value, json};

use super::comments::comments_with_ids;
use crate::history::new_ids;

/// Returns the verdicts, comments and edits of a review as JSON. It quotes no line that the person left
/// unchanged, because the agent may never have read the files.
pub fn summarize(set: &AskSet, answer: &Answer) -> Value {
    let mut summary = match &set.asks()[0].kind {
        _ if answer.status() != Status::Answered => json!({ "declined": true }),
        Kind::CodeDiff(diff) => summarize_changes(diff, answer),
        Kind::Document(document) => {
            let (value, text) = (answer.value(), &document.markdown);
            let mut comments = value["comments"].clone();
            for (comment, id) in comments.as_array_mut().into_iter().flatten().zip(new_ids(&document.threads))
            {
                comment["id"] = id.into();
            }
            json!({ "approved": value["approved"], "comments": comments, "edits": value["edited"].as_str().map(|edited| unified_diff(changes_between(text, edited))) })
        }
        _ => json!({}),
    };
    if let Kind::CodeDiff(diff) = &set.asks()[0].kind {
        summary["comments"] = comments_with_ids(diff, answer);
        summary["rejectedEdits"] = edits_as_json(diff, answer, false);
    }
    summary["note"] = answer.note().into();
    let cautions = set.asks()[0].help.as_deref().and_then(cautions_in);
    summary["leftOut"] = cautions.map(|all| Vec::from_iter(all.iter().map(ToString::to_string))).into();
    summary.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    summary
}

fn summarize_changes(diff: &CodeDiffSpec, answer: &Answer) -> Value {
    let accepted: std::collections::HashSet<&str> =
        answer.value()["accepted"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    let mut rejected = Map::new();
    for file in &diff.files {
        let is_rejected = |hunk: &&Hunk| !accepted.contains(hunk.id.as_str());
        let lines: Vec<_> = file.hunks.iter().filter(is_rejected).map(|hunk| hunk.line_bounds(1)).collect();
        if !lines.is_empty() {
            // The note has the old path, which the agent needs to undo a rename.
            let all = file
                .note
                .as_ref()
                .filter(|note| note.contains(" from "))
                .map_or("all".to_owned(), |note| format!("all ({note})"));
            rejected.insert(
                file.path.clone(),
                if lines.len() == file.hunks.len() { all.into() } else { json!(lines) },
            );
        }
    }
    json!({ "accepted": accepted.len(), "rejected": rejected, "edits": edits_as_json(diff, answer, true) })
}

/// Returns null if there are none.
fn edits_as_json(diff: &CodeDiffSpec, answer: &Answer, are_accepted: bool) -> Value {
    let edits = diff
        .edits(answer, are_accepted)
        .into_iter()
        .flat_map(|(file, hunk, edited)| edits_in(&file.path, hunk, edited));
    Some(Vec::from_iter(edits)).filter(|edits| !edits.is_empty()).into()
}

/// Returns the person's edits to a hunk. Each either replaces some lines, or inserts text after a line.
fn edits_in(path: &str, hunk: &Hunk, edited: &str) -> Vec<Value> {
    let [first, _] = hunk.line_bounds(1);
    let edit = |(bytes, change): (std::ops::Range<usize>, Hunk)| {
        let from = first + hunk.after[..bytes.start].matches('\n').count();
        match change.before.split_inclusive('\n').count() {
            0 => json!({ "path": path, "after": from.saturating_sub(1), "text": change.after }),
            count => json!({ "path": path, "lines": [from, from + count - 1], "text": change.after }),
        }
    };
    changes_between(&hunk.after, edited).into_iter().map(edit).collect()
}
