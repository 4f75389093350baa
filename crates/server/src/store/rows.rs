//! What goes into a store and comes out of it. Nothing here depends on the kind of database.

use std::sync::Arc;

use askpanel_core::AskSet;
use askpanel_core::round::RoundStatus;
use serde_json::Value;

use super::secret_hash::SecretHash;

#[derive(Clone)]
pub struct NewRound {
    pub key: SecretHash,
    pub answer_key: SecretHash,
    /// The listing, the dialect and the request. It is `None` for a row that only holds a draft.
    pub content: Option<(String, &'static str, Arc<str>)>,
    pub set: Arc<AskSet>,
    pub interview: Option<String>,
    pub opened_at: i64,
    /// The time to answer it.
    pub ttl: i64,
    /// The time to fetch its answers.
    pub keep_for: i64,
    pub expects_receipt: bool,
    pub asker: Option<String>,
    pub subject: Option<SecretHash>,
    /// The entries to start with, unless an earlier round with the same subject has left some.
    pub entries: Value,
    pub revision: i64,
    pub is_hosted: bool,
    pub has_webhook: bool,
    /// The asker's own JSON.
    pub metadata: Option<String>,
    pub retry: Option<Retry>,
}

/// What lets a repeated call find its round, and work out the same secrets.
#[derive(Clone)]
pub struct Retry {
    pub key: SecretHash,
    pub salt: String,
}

#[derive(Debug, PartialEq)]
pub enum Insertion {
    Added,
    TooManyOpen,
    /// Another round has its retry key.
    Repeated,
}

/// The small fields of a round, without its request, answers and entries.
pub struct RoundRecord {
    pub key: SecretHash,
    /// The current status. An expiry or a dead asker shows here even if it cannot be written to the store.
    pub status: RoundStatus,
    pub(super) written_status: RoundStatus,
    pub changed_at: i64,
    pub expires_at: i64,
    pub(super) ttl: i64,
    pub(super) keep_for: i64,
    pub expects_receipt: bool,
    pub asker: Option<String>,
    pub revision: i64,
    pub status_revision: i64,
    pub reopened: i64,
    pub is_resumed: bool,
    pub via: Option<String>,
    pub receipt: Option<String>,
    pub listing: Option<String>,
    pub is_hosted: bool,
    pub has_webhook: bool,
    pub answered_at: Option<i64>,
    pub answered_by: Option<String>,
    pub metadata: Option<String>,
}

pub struct RoundContent {
    pub dialect: String,
    pub request: String,
    pub answers: Option<String>,
    pub interview: Option<String>,
    pub has_entries: bool,
}

/// The data that is stored along with a change of status.
#[derive(Default)]
pub struct EventData {
    /// The answers as JSON, and the name of their [`Via`].
    pub answers: Option<(String, &'static str)>,
    pub answered_by: Option<String>,
    /// The asker's result as a JSON object, for the webhook.
    pub result: Option<String>,
    pub receipt: Option<String>,
    /// Whether a panel sent the answers, so that its draft is no longer needed.
    pub is_from_panel: bool,
    /// The entries to show when the round is opened again.
    pub entries: Value,
}

/// How the answers arrived. The result includes this, because an asker can relay the answers to a question itself.
#[derive(Clone, Copy)]
pub enum Via {
    Http,
    /// Over HTTP, from a page that saves its draft on this server.
    Panel,
    Tool,
    /// Through the tool that only a chat widget can call.
    Widget,
    /// Through native forms. The answers are provisional if the client seems to have declined by itself, and
    /// a submit may then replace them.
    Elicitation {
        is_provisional: bool,
    },
}

impl Via {
    pub fn name(self) -> &'static str {
        match self {
            Self::Http | Self::Panel => "http",
            Self::Tool => "tool",
            Self::Widget => "widget",
            Self::Elicitation { .. } => "elicitation",
        }
    }
}
