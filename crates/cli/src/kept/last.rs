//! The last reply that `ask` or `review` gave in a folder.
//!
//! Format 1 is [`Last`] as JSON.

use std::path::PathBuf;
use std::{fs, io};

use askpanel_core::Answer;
use askpanel_core::internal::Request;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::reply::Reply;

const FORMAT_VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Last {
    v: u64,
    /// In RFC 3339.
    pub answered_at: String,
    /// The name of the request's file.
    pub source: String,
    /// The asks whose answers were secret, and are left out.
    pub secrets: Vec<String>,
    /// `None` if secrets were all that it had. What is left would read as a refusal.
    pub reply: Option<Reply>,
}

fn file() -> io::Result<PathBuf> {
    super::path_for("", "last")
}

pub fn keep(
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
    // The reply to a tool's call has also the secrets that came with it.
    let is_call_with_secret = request.set.call_verdict().is_some() && !secret_asks.is_empty();
    let says_something =
        !is_call_with_secret && (secrets.is_empty() || others.iter().any(|answer| !answer.value().is_null()));
    let last = Last {
        v: FORMAT_VERSION,
        answered_at: chrono::Local::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, false),
        source,
        secrets: secrets.iter().map(|answer| answer.id().to_owned()).collect(),
        reply: says_something.then(|| reply(request, &others)),
    };
    let (file, text) = (file()?, serde_json::to_string(&last)?);
    super::prepare(&file)?;
    // An older reply must not pass for this one.
    crate::files::replace(&file, text.as_bytes(), None).inspect_err(|_| drop(fs::remove_file(&file)))
}

pub fn find() -> Result<Last, Failure> {
    let file = file().map_err(Failure::because("find the last reply"))?;
    if !file.exists() || super::is_expired(&file) {
        let advice =
            "run it in the folder where `askpanel ask` or `askpanel review` ran. A reply is kept for a week";
        return Err(Failure::Other(format!("there is no last reply for this folder; {advice}")));
    }
    let text = fs::read(&file).map_err(Failure::because(format!("read {}", file.display())))?;
    serde_json::from_slice(&text)
        .ok()
        .filter(|last: &Last| last.v == FORMAT_VERSION)
        .ok_or_else(|| Failure::Other(format!("{} is damaged, or needs a newer askpanel", file.display())))
}
