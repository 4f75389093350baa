//! What a command prints for a person's answers.

use std::io::{self, IsTerminal};

use askpanel_core::Answer;
use askpanel_core::internal::{Dialect, PlacedComment, Request, SIDES, pretty};
use askpanel_core::kinds::Kind;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::output;

/// The reply in the request's own format. It is stored as part of `kept::last`.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    body: Body,
    /// What the format has no place for, and must not be lost.
    remarks: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Body {
    Json(Value),
    /// JSON with digits that a `Value` may lose.
    Verbatim(String),
    /// In base64, as it need not be text.
    Patch(String),
}

impl Reply {
    pub fn new(request: &Request, answers: &[Answer]) -> Self {
        let notes = notes_in(answers);
        match request.reply_bytes(answers) {
            Some(patch) => Self {
                body: Body::Patch(BASE64_STANDARD.encode(patch)),
                remarks: remarks_in(request, answers),
            },
            None => Self {
                body: match request.dialect() == Dialect::ToolCall {
                    true => Body::Verbatim(request.reply_json(answers)),
                    false => Body::Json(request.reply(answers)),
                },
                remarks: notes.filter(|_| !request.set.capabilities().notes).collect(),
            },
        }
    }

    /// What `review --json` prints.
    pub fn of_review(request: &Request, answers: &[Answer]) -> Self {
        let comments: Value = comments_in(request, answers).iter().map(comment_as_json).collect();
        let bytes = request.reply_bytes(answers).unwrap_or_default();
        let mut json =
            json!({ "patch": str::from_utf8(&bytes).ok(), "comments": comments, "answers": answers });
        let mut remarks = Vec::new();
        if json["patch"].is_null() {
            json["patchBase64"] = BASE64_STANDARD.encode(bytes).into();
            remarks.push("note: the patch is not UTF-8, so it is in \"patchBase64\"".to_owned());
        }
        Self { body: Body::Json(json), remarks }
    }

    pub fn print_remarks(&self) {
        self.remarks.iter().for_each(|remark| output::message(remark));
    }

    pub fn print(&self) -> Result<(), Failure> {
        self.print_remarks();
        let patch = match &self.body {
            Body::Json(json) => return output::json(json),
            Body::Verbatim(json) => return output::result(&format!("{}\n", pretty(json))),
            Body::Patch(encoded) => BASE64_STANDARD
                .decode(encoded)
                .map_err(|error| Failure::Other(format!("the kept patch is damaged: {error}")))?,
        };
        if io::stdout().is_terminal() {
            output::result(&String::from_utf8_lossy(&patch).replace('\t', "    "))
        } else {
            output::bytes(&patch)
        }
    }
}

fn notes_in(answers: &[Answer]) -> impl Iterator<Item = String> {
    answers.iter().filter_map(Answer::note).map(|note| format!("note: {note}"))
}

/// All that was said in a review of changes, a line each.
pub fn remarks_in(request: &Request, answers: &[Answer]) -> Vec<String> {
    notes_in(answers).chain(comments_in(request, answers).iter().map(in_words)).collect()
}

fn comments_in<'a>(request: &'a Request, answers: &'a [Answer]) -> Vec<PlacedComment<'a>> {
    let Kind::CodeDiff(diff) = &request.set.asks()[0].kind else { return Vec::new() };
    answers.iter().flat_map(|answer| diff.comments(answer)).collect()
}

fn in_words(comment: &PlacedComment) -> String {
    format!("{}: {}: {}", if comment.is_remark { "remark" } else { "comment" }, comment.place(), comment.text)
}

pub fn comment_as_json(comment: &PlacedComment) -> Value {
    json!({ "path": comment.file.path, "side": SIDES[comment.side], "lines": comment.lines, "text": comment.text })
}
