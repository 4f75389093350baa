//! What the other side said to a submission.

use serde_json::Value;

use crate::AskSet;
use crate::json::{self, quote};
use crate::strings::{Message, Text};

/// The end of one attempt to deliver answers.
#[derive(Clone, Debug, PartialEq)]
pub enum Receipt {
    /// The other side has them.
    Accepted,
    /// It found fault with them, for these reasons.
    Invalid(Vec<String>),
    /// The round is over, so trying again is of no use.
    Closed(Message),
    /// They may not have arrived. Trying again may help.
    Failed(Message),
    /// There is no way to deliver them.
    NoWayBack,
}

impl Receipt {
    /// Reads an HTTP response.
    pub fn from_http(status: u16, body: &str) -> Self {
        let reply = json::parse(body).unwrap_or_default();
        let reasons = reasons(&reply);
        match status {
            // A login page or a catch-all route answers 200 too, and has stored nothing.
            200..300 if body.trim_start().starts_with('<') => Self::Failed(Text::FailedWebPage.into()),
            200..300 if reply["ok"] != false => Self::Accepted,
            200..300 | 422 if !reasons.is_empty() => Self::Invalid(reasons),
            404 => Self::Closed(Text::ClosedUnknown.into()),
            409 => Self::Closed(Text::ClosedUsed.into()),
            410 => Self::Closed(Text::ClosedExpired.into()),
            _ if reasons.is_empty() => Self::Failed(Text::FailedStatus.with("status", status)),
            _ => Self::Failed(Text::FailedReason.with("reason", reasons.join("; "))),
        }
    }
}

/// `errors` holds strings, or the `{path, message}` of a report.
fn reasons(reply: &Value) -> Vec<String> {
    let reason = |error: &Value| match (error["path"].as_str(), error["message"].as_str()) {
        (Some(path), Some(message)) if !path.is_empty() => Some(format!("{path}: {message}")),
        (_, message) => message.or(error.as_str()).map(str::to_owned),
    };
    reply["errors"].as_array().into_iter().flatten().filter_map(reason).collect()
}

/// The ask that a server's reason is about, and the reason without that address.
///
/// The spec gives reasons no form. This knows a JSON Pointer into the answers (a panel sends one
/// answer per ask, in order), an id before a colon, and an id in quotes.
pub fn blamed_ask<'a>(set: &AskSet, reason: &'a str) -> Option<(usize, &'a str)> {
    let asks = set.asks();
    let (address, rest) = reason.split_once(": ").unwrap_or(("", reason));
    let pointer = address.strip_prefix("/answers").unwrap_or(address).strip_prefix('/');
    let by_pointer = pointer.and_then(|pointer| pointer.split('/').next()?.parse::<usize>().ok());
    if let Some(index) = by_pointer.filter(|index| *index < asks.len()) {
        let subject = format!("ask {}: ", quote(&asks[index].id));
        return Some((index, rest.strip_prefix(&subject).unwrap_or(rest)));
    }
    let position = |id: &str| asks.iter().position(|ask| ask.id == id);
    let quoted = |text: &str| text.split(['"', '\'', '`', '[', ']']).skip(1).step_by(2).find_map(position);
    match position(address).or_else(|| quoted(address)) {
        Some(index) => Some((index, rest)),
        None => Some((quoted(reason)?, reason)),
    }
}
