//! One row of the inbox, as its server lists it.

use askpanel_core::Source;
use askpanel_core::round::{Closure, RoundStatus, RowKind};
use askpanel_core::strings::Text;
use serde_json::Value;

#[derive(Clone, PartialEq)]
pub(crate) struct Listed {
    /// It stays the same for as long as the row looks the same.
    pub(crate) number: usize,
    pub(crate) id: String,
    pub(crate) kind: RowKind,
    pub(crate) title: String,
    /// The last words of an agent that has paused.
    pub(crate) words: String,
    pub(crate) source: String,
    pub(crate) claimed_source: Option<String>,
    /// When it was opened, or answered.
    pub(crate) since_ms: Option<f64>,
    pub(crate) status: RoundStatus,
    pub(crate) is_orphaned: bool,
}

impl Listed {
    pub(crate) fn read(row: &Value) -> Self {
        let text = |key: &str| row[key].as_str().unwrap_or_default().to_owned();
        Self {
            number: row["number"].as_u64().unwrap_or_default() as usize,
            id: text("id"),
            kind: RowKind::from_word(&text("kind")).unwrap_or_default(),
            title: text("title"),
            words: text("words"),
            source: Source::read(&row["source"]).unwrap_or_default().line(),
            claimed_source: Source::read(&row["claimedSource"]).map(|source| source.line()),
            since_ms: row["since"].as_f64(),
            status: RoundStatus::from_word(&text("status")).unwrap_or_default(),
            is_orphaned: row["isOrphaned"] == true,
        }
    }

    pub(crate) fn is_open(&self) -> bool {
        self.status == RoundStatus::Open
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self.status, RoundStatus::Closed(_))
    }

    /// What has gone wrong with it, if anything.
    pub(crate) fn fate(&self) -> Option<Text> {
        match self.status {
            RoundStatus::Closed(Closure::Withdrawn) => Some(Text::Withdrawn),
            RoundStatus::Closed(Closure::Expired) => Some(Text::ClosedExpired),
            RoundStatus::Closed(Closure::AskerGone) => Some(Text::AskerGone),
            RoundStatus::Closed(Closure::AnsweredInTerminal) => Some(Text::AnsweredInTerminal),
            RoundStatus::Failed => Some(Text::ReceiptFailed),
            RoundStatus::Open | RoundStatus::Answered | RoundStatus::AwaitingReceipt | RoundStatus::Done => {
                self.is_orphaned.then_some(Text::AskerGone)
            }
        }
    }
}
