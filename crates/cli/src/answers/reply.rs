//! What a command prints for a person's answers.

use std::io::{self, IsTerminal};

use askpanel_core::Answer;
use askpanel_core::json::verbatim::pretty;
use askpanel_dialects::Request;
use askpanel_reviews::{comments_as_json, notes_in, remarks_in};
use askpanel_system::{Failure, output};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The reply in the request's own format. Its JSON is part of the stored format of `last_reply`.
#[derive(Serialize, Deserialize)]
pub struct Reply {
    body: ReplyBody,
    /// Notes and comments that the format has no place for. They are printed on stderr.
    remarks: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum ReplyBody {
    Json(Value),
    /// JSON text, whose numbers have digits that a `Value` may lose.
    Verbatim(String),
    /// A patch in base64, because it may not be UTF-8.
    Patch(String),
}

impl Reply {
    pub fn new(request: &Request, answers: &[Answer]) -> Self {
        let notes = notes_in(answers);
        match request.reply_bytes(answers) {
            Some(patch) => Self {
                body: ReplyBody::Patch(BASE64_STANDARD.encode(patch)),
                remarks: remarks_in(request, answers),
            },
            None => Self {
                body: match !request.set.calls().is_empty() {
                    true => ReplyBody::Verbatim(request.reply_json(answers)),
                    false => ReplyBody::Json(request.reply(answers)),
                },
                remarks: notes.filter(|_| !request.set.capabilities().notes).collect(),
            },
        }
    }

    /// Returns what `review --json` prints.
    pub fn review_json(request: &Request, answers: &[Answer]) -> Self {
        let comments = comments_as_json(request, answers);
        let bytes = request.reply_bytes(answers).unwrap_or_default();
        let mut json =
            json!({ "patch": str::from_utf8(&bytes).ok(), "comments": comments, "answers": answers });
        let mut remarks = Vec::new();
        if json["patch"].is_null() {
            json["patchBase64"] = BASE64_STANDARD.encode(bytes).into();
            remarks.push("note: the patch is not UTF-8, so it is in \"patchBase64\"".to_owned());
        }
        Self { body: ReplyBody::Json(json), remarks }
    }

    pub fn print_remarks(&self) {
        self.remarks.iter().for_each(|remark| output::message(remark));
    }

    pub fn print(&self) -> Result<(), Failure> {
        self.print_remarks();
        let patch = match &self.body {
            ReplyBody::Json(json) => return output::json(json),
            ReplyBody::Verbatim(json) => return output::result(&format!("{}\n", pretty(json))),
            ReplyBody::Patch(encoded) => BASE64_STANDARD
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
