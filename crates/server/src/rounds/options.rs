//! The options of a new round, and the row that is stored for it.

use std::time::Duration;

use askpanel_core::tiers::Interview;
use askpanel_dialects::{Dialect, Request};
use askpanel_reviews::History;
use serde_json::{Value, json};

use super::credential::answer_key_from;
use super::listing::{Listing, Purpose};
use super::resume;
use crate::store::{AskerLock, NewRound, milliseconds, new_secret, now_ms};

/// The time to live of a command's round. It is finite so that the round leaves the store if the command is killed.
pub const COMMAND_ROUND_TTL: Duration = Duration::from_secs(30 * 24 * 60 * 60);

#[derive(Clone, Default)]
pub struct RoundOptions {
    pub purpose: Purpose,
    pub interview: Option<Interview>,
    /// The client whose chat widget may answer the round, even though it is an approval.
    pub widget_host: Option<String>,
    /// Where a review's result is remembered for its next round.
    pub history: Option<History>,
    pub expects_receipt: bool,
    /// Whether its asker goes on with other work, and is to be woken with the answers.
    pub is_background: bool,
    /// Whether the round belongs to one command, and closes when that exits.
    pub ends_with_command: bool,
    /// Entries to start from.
    pub entries: Value,
    /// The time to answer it, if that is not the server's.
    pub ttl: Option<Duration>,
    /// JSON that comes back with its result.
    pub metadata: Option<String>,
}

impl From<Purpose> for RoundOptions {
    fn from(purpose: Purpose) -> Self {
        Self { purpose, ..Self::default() }
    }
}

/// The two secrets of a new round. The store has only their hashes.
pub struct RoundSecrets {
    pub token: String,
    pub answer_key: String,
}

impl RoundSecrets {
    pub(super) fn random() -> std::io::Result<Self> {
        Ok(Self { token: new_secret()?, answer_key: new_secret()? })
    }

    /// Only an approval keeps an answer key that its token does not give.
    pub(super) fn for_round(self, is_approval: bool) -> Self {
        if is_approval { self } else { Self { answer_key: answer_key_from(&self.token), ..self } }
    }
}

impl RoundOptions {
    pub(super) fn into_row(
        self,
        request: &Request,
        secrets: RoundSecrets,
        asker: Option<&AskerLock>,
        ttl: Duration,
    ) -> (NewRound, RoundSecrets) {
        let (opened_at, name) = (now_ms(), asker.map(|asker| asker.name.clone()));
        let mut listing = Listing::new(request, self.purpose, opened_at);
        (listing.asker, listing.widget_host, listing.history) =
            (name.clone(), self.widget_host, self.history);
        listing.is_background = self.is_background;
        let secrets = secrets.for_round(listing.is_approval);
        // The cap keeps `opened_at + ttl` from overflowing.
        let [time_to_answer, ttl] =
            [self.ttl.unwrap_or(ttl), ttl].map(|time| milliseconds(time).min(i64::MAX / 2));
        let (dialect, stored) = as_stored(request, self.purpose);
        let from_file = || {
            asker
                .filter(|_| self.ends_with_command)
                .and_then(|_| resume::migrations::take_draft_file(request))
        };
        let round = NewRound {
            key: (&secrets.token).into(),
            answer_key: (&secrets.answer_key).into(),
            content: Some((json!(listing).to_string(), dialect.as_str(), stored.to_string().into())),
            set: request.set.clone(),
            interview: self.interview.map(|interview| json!(interview).to_string()),
            opened_at,
            ttl: time_to_answer,
            // A short time to answer must not cut the time to fetch the answers.
            keep_for: time_to_answer.max(ttl),
            expects_receipt: self.expects_receipt,
            asker: name.filter(|_| self.ends_with_command),
            // Only local askers resume. A shared server may send one request to many people, who must not get
            // each other's entries.
            subject: asker.and_then(|_| resume::subject(request)),
            entries: from_file().unwrap_or(self.entries),
            revision: 0,
            is_hosted: false,
            has_webhook: false,
            metadata: self.metadata,
            retry: None,
        };
        (round, secrets)
    }
}

fn as_stored(request: &Request, purpose: Purpose) -> (Dialect, Value) {
    // A local patch is stored as its AskSet, because it may not be UTF-8 or may have file texts added. The
    // process that opened the round builds the reply.
    let is_own_patch = request.dialect() == Dialect::Patch && purpose != Purpose::Posted;
    let (dialect, mut stored) = match request.to_value().filter(|_| !is_own_patch) {
        Some(source) => (request.dialect(), source),
        None => (Dialect::AskSet, request.set.as_value().clone()),
    };
    // The full text of an edited file is not stored. The hook's own page gets it from the hook.
    // An empty one still lets the lines around a hunk have comments.
    if let Some(source) =
        stored.pointer_mut("/asks/0/spec/files/0/source").filter(|_| purpose == Purpose::Edit)
    {
        *source = "".into();
    }
    (dialect, stored)
}
