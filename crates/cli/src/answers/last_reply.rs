//! Saves the last reply that `ask` or `review` gave in a folder, for `askpanel last`.
//!
//! Format 1 is [`LastReply`] as JSON.

use std::path::PathBuf;
use std::{fs, io};

use askpanel_core::Answer;
use askpanel_dialects::Request;
use askpanel_system::{Failure, files, folder_cache};
use serde::{Deserialize, Serialize};

use super::reply::Reply;

const FORMAT_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LastReply {
    v: u64,
    /// The time of the answer, in RFC 3339.
    pub answered_at: String,
    /// The name of the request's file.
    pub source: String,
    /// The asks whose answers were secret, and are left out.
    pub secrets: Vec<String>,
    /// It is `None` if only secrets were answered, because the rest would read as a refusal.
    pub reply: Option<Reply>,
}

fn file() -> io::Result<PathBuf> {
    folder_cache::path_for("", "last")
}

pub fn save(
    source: String,
    request: &Request,
    answers: &[Answer],
    reply: fn(&Request, &[Answer]) -> Reply,
) -> io::Result<()> {
    let secret_asks: Vec<_> = request.set.asks().iter().filter(|ask| ask.is_secret()).collect();
    let (secrets, others): (Vec<Answer>, Vec<Answer>) = answers
        .iter()
        .cloned()
        .partition(|answer| !answer.value().is_null() && secret_asks.iter().any(|ask| ask.id == answer.id()));
    // The reply to a tool call also repeats the secrets in the call's input.
    let is_call_with_secret = !request.set.calls().is_empty() && !secret_asks.is_empty();
    let has_content =
        !is_call_with_secret && (secrets.is_empty() || others.iter().any(|answer| !answer.value().is_null()));
    let last = LastReply {
        v: FORMAT_VERSION,
        answered_at: jiff::ZonedDateTime::now().strftime("%FT%T%:z").to_string(),
        source,
        secrets: secrets.iter().map(|answer| answer.id().to_owned()).collect(),
        reply: has_content.then(|| reply(request, &others)),
    };
    let (file, text) = (file()?, serde_json::to_string(&last)?);
    folder_cache::prepare_folder(&file)?;
    // If the write fails, the older reply is deleted, so that it is not mistaken for this one.
    files::write_atomically(&file, text.as_bytes(), None).inspect_err(|_| drop(fs::remove_file(&file)))
}

pub fn load() -> Result<LastReply, Failure> {
    let file = file().map_err(Failure::io("find the last reply"))?;
    if !file.exists() || folder_cache::is_expired(&file) {
        let advice =
            "run it in the folder where `askpanel ask` or `askpanel review` ran. A reply is kept for a week";
        return Err(Failure::Other(format!("there is no last reply for this folder; {advice}")));
    }
    let text = fs::read(&file).map_err(Failure::io(format!("read {}", file.display())))?;
    serde_json::from_slice(&text)
        .ok()
        .filter(|last: &LastReply| last.v == FORMAT_VERSION)
        .ok_or_else(|| Failure::Other(format!("{} is damaged, or needs a newer askpanel", file.display())))
}
