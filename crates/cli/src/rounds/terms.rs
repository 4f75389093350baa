//! What a round is opened with, and the row that this makes.

use std::time::Duration;

use askpanel_core::internal::{Dialect, Interview, Request};
use serde_json::{Value, json};

use super::clock::{milliseconds, now_ms};
use super::key::{Key, answer_key_from, new_secret};
use super::listing::{Listing, Purpose};
use super::presence::Asker;
use super::store::NewRound;
use crate::kept;

#[derive(Clone, Default)]
pub struct Terms {
    pub purpose: Purpose,
    pub interview: Option<Interview>,
    /// The client whose chat widget may answer it, though it is an approval.
    pub widget_host: Option<String>,
    pub expects_receipt: bool,
    /// Whether it is the one round of a command, and ends with that.
    pub is_of_command: bool,
    /// Entries to start from.
    pub entries: Value,
}

impl From<Purpose> for Terms {
    fn from(purpose: Purpose) -> Self {
        Self { purpose, ..Self::default() }
    }
}

/// The two secrets of a new round. The store has only their hashes.
pub struct Opened {
    pub token: String,
    pub answer_key: String,
}

impl Terms {
    pub(super) fn into_row(
        self,
        request: &Request,
        asker: Option<&Asker>,
        ttl: Duration,
    ) -> std::io::Result<(NewRound, Opened)> {
        let (token, opened_at, name) = (new_secret()?, now_ms(), asker.map(|asker| asker.name.clone()));
        let mut listing = Listing::new(request, self.purpose, opened_at);
        (listing.asker, listing.widget_host) = (name.clone(), self.widget_host);
        let answer_key = if listing.is_approval { new_secret()? } else { answer_key_from(&token) };
        let (dialect, stored) = as_stored(request, self.purpose);
        let from_file = || asker.filter(|_| self.is_of_command).and_then(|_| kept::take_draft(request));
        let round = NewRound {
            key: (&token).into(),
            answer_key: (&answer_key).into(),
            content: Some((json!(listing).to_string(), dialect.as_str(), stored.to_string().into())),
            set: request.set.clone(),
            interview: self.interview.map(|interview| json!(interview).to_string()),
            opened_at,
            // Added to a time, it must not overflow.
            ttl: milliseconds(ttl).min(i64::MAX / 2),
            expects_receipt: self.expects_receipt,
            asker: name.filter(|_| self.is_of_command),
            // A server's askers may send one request to many people, who must not get each other's entries.
            subject: asker.and_then(|_| kept::subject(request).ok()).map(Key),
            entries: from_file().unwrap_or(self.entries),
            revision: 0,
        };
        Ok((round, Opened { token, answer_key }))
    }
}

fn as_stored(request: &Request, purpose: Purpose) -> (Dialect, Value) {
    // A patch may be no text, or have its files' sources beside it. Then whoever opened the round makes its reply.
    let is_own_patch = request.dialect() == Dialect::Patch && purpose != Purpose::Posted;
    let (dialect, mut stored) = match request.to_value().filter(|_| !is_own_patch) {
        Some(source) => (request.dialect(), source),
        None => (Dialect::AskSet, request.set.as_value().clone()),
    };
    // The hook's own page gets the rest of the file from the hook.
    if let Some(Value::Object(file)) =
        stored.pointer_mut("/asks/0/spec/files/0").filter(|_| purpose == Purpose::Edit)
    {
        file.shift_remove("source");
    }
    (dialect, stored)
}
