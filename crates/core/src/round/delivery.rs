//! What the other side said to a submission.

use std::collections::HashMap;

use serde_json::Value;

use crate::json::quote;
use crate::strings::Message;
use crate::{AskSet, Problem};

/// The end of one attempt to deliver answers, or news of how their round has ended.
#[derive(Clone, Debug, PartialEq)]
pub enum Delivery {
    /// The other side has them.
    Accepted,
    /// It has this list of answers, which may have come from elsewhere.
    Answered(Value),
    /// It found fault with them. A path of `/answers/N` names an ask, by its position.
    Refused(Vec<Problem>),
    /// The round is over, so trying again is of no use.
    Closed(Message),
    /// It is known not to have taken them. Trying again may help.
    Failed(Message),
    /// They may or may not have arrived. Trying again does no harm.
    Unconfirmed(Message),
    /// The same after a timeout, when they may still be on their way. A round that is open then proves nothing.
    MayYetArrive(Message),
    /// There is no way to deliver them.
    Undeliverable,
}

/// Reads a server's `errors`: a list of strings, or of `{path, message}`.
///
/// The spec gives them no form, so the ask that one is about has to be guessed from its wording. Such a
/// problem gets the path `/answers/N`, and its message loses the address. Any other stays as it came.
pub fn read_refusal(errors: &Value, set: &AskSet) -> Vec<Problem> {
    let positions = set.asks().iter().map(|ask| ask.id.as_str()).zip(0..).collect();
    let place = |reason: Problem| {
        if let Some(path) = place_in_reply(set, &positions, &reason.path) {
            return Problem { path, ..reason };
        }
        let within = reason.path.find("/value/").map_or("", |at| &reason.path[at..]);
        match blamed_ask(set, &positions, &reason.to_string()) {
            Some((position, message)) => Problem::new(format!("/answers/{position}{within}"), message),
            None => reason,
        }
    };
    reasons(errors).into_iter().map(place).collect()
}

/// A path such as `/reply/lines/0/sku`, into the reply to a schema, as a path into the answers.
fn place_in_reply(set: &AskSet, positions: &HashMap<&str, usize>, path: &str) -> Option<String> {
    let path = path.strip_prefix("/reply/")?;
    let (name, rest) = path.split_once('/').unwrap_or((path, ""));
    match positions.get(name.replace("~1", "/").replace("~0", "~").as_str()) {
        Some(position) => Some(format!("/answers/{position}/value/{rest}")),
        None => (set.asks().len() == 1).then(|| format!("/answers/0/value/{path}")),
    }
}

/// The ask whose answer a JSON Pointer leads into. A panel sends one answer for each ask, in order.
pub(crate) fn position_in_path(path: &str, set: &AskSet) -> Option<usize> {
    let position = path.strip_prefix("/answers").unwrap_or(path).strip_prefix('/')?.split('/').next()?;
    position.parse().ok().filter(|position| *position < set.asks().len())
}

fn reasons(errors: &Value) -> Vec<Problem> {
    let reason = |error: &Value| {
        let message = error["message"].as_str().or(error.as_str())?;
        Some(Problem::new(error["path"].as_str().unwrap_or_default(), message))
    };
    errors.as_array().into_iter().flatten().filter_map(reason).collect()
}

/// The ask that a reason names by a JSON Pointer, an id before a colon or an id in quotes, and the rest.
fn blamed_ask<'a>(
    set: &AskSet,
    positions: &HashMap<&str, usize>,
    reason: &'a str,
) -> Option<(usize, &'a str)> {
    let (address, rest) = reason.split_once(": ").unwrap_or(("", reason));
    if let Some(position) = position_in_path(address, set) {
        let subject = format!("ask {}: ", quote(&set.asks()[position].id));
        return Some((position, rest.strip_prefix(&subject).unwrap_or(rest)));
    }
    let position = |id: &str| positions.get(id).copied();
    let quoted = |text: &str| text.split(['"', '\'', '`', '[', ']']).skip(1).step_by(2).find_map(position);
    match position(address).or_else(|| quoted(address)) {
        Some(position) => Some((position, rest)),
        None => Some((quoted(reason)?, reason)),
    }
}
