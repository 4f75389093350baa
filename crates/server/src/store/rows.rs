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
    pub ttl: i64,
    pub expects_receipt: bool,
    pub asker: Option<String>,
    pub subject: Option<SecretHash>,
    /// The entries to start with, unless an earlier round with the same subject has left some.
    pub entries: Value,
    pub revision: i64,
}

/// The small fields of a round, without its request, answers and entries.
pub struct RoundRecord {
    /// The current status. An expiry or a dead asker shows here before it is written to the store.
    pub status: RoundStatus,
    pub(super) written_status: RoundStatus,
    pub expires_at: i64,
    pub expects_receipt: bool,
    pub asker: Option<String>,
    pub revision: i64,
    pub status_revision: i64,
    pub reopened: i64,
    pub is_resumed: bool,
    pub via: Option<String>,
    pub receipt: Option<String>,
    pub listing: Option<String>,
}

pub struct RoundContent {
    pub dialect: String,
    pub request: String,
    pub answers: Option<String>,
    pub interview: Option<String>,
}

/// The data that is stored along with a change of status.
#[derive(Default)]
pub struct EventData {
    /// The answers as JSON, and the name of their [`Via`].
    pub answers: Option<(String, &'static str)>,
    pub receipt: Option<String>,
    /// Whether a panel sent the answers, so that its draft is no longer needed.
    pub is_from_panel: bool,
    /// The entries to show when the round is opened again.
    pub entries: Value,
}

pub struct InboxRow {
    pub key: SecretHash,
    pub status: RoundStatus,
    pub changed_at: i64,
    pub listing: Option<String>,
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
