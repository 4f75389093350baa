//! What a command prints for a person's answers.

use std::io::{self, IsTerminal};

use askpanel_core::internal::{Dialect, Request, place, pretty};
use askpanel_core::kinds::Kind;
use askpanel_core::{Answer, AskSet};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
        let notes = answers.iter().filter_map(Answer::note).map(|note| format!("note: {note}"));
        match request.reply_bytes(answers) {
            Some(patch) => Self {
                body: Body::Patch(BASE64_STANDARD.encode(patch)),
                remarks: notes
                    .chain(answers.iter().flat_map(|answer| hunk_remarks(&request.set, answer)))
                    .collect(),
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

    pub fn print(&self) -> Result<(), Failure> {
        self.remarks.iter().for_each(|remark| output::message(remark));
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

fn hunk_remarks(set: &AskSet, answer: &Answer) -> Vec<String> {
    let Kind::CodeDiff(diff) = &set.asks()[0].kind else { return Vec::new() };
    diff.remarks(answer)
        .map(|(file, hunk, remark)| format!("remark: {}: {remark}", place(file, hunk)))
        .collect()
}
