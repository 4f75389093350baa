//! What a server tells a panel of its round.

use serde_json::Value;

use super::Delivery;
use crate::json::object;
use crate::round::{Closure, RoundStatus};
use crate::strings::Text;

/// How a round stands. Any server may say `{pending, answers?, withdrawn?}`, and the rest is askpanel's own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoundSnapshot {
    /// How far it has come.
    pub status: RoundStatus,
    /// Grows with each change to the round or its draft.
    pub revision: u64,
    /// Null if it has none, or if they are no longer kept.
    pub answers: Value,
    /// Whether its asker will say what came of them.
    pub expects_receipt: bool,
    /// `{message, errors?}` of the last receipt, or null.
    pub receipt: Value,
    /// How often a receipt has asked again.
    pub reopened: u64,
    /// The entries of its draft that the panel has not seen, by ask id.
    pub entries: Value,
    /// Whether they are those of an earlier round with the same request, and untouched since.
    pub is_resumed: bool,
    /// Whether the server has not said so, but is gone or knows nothing of the round.
    pub is_presumed: bool,
}

impl RoundSnapshot {
    /// `None` if the JSON says nothing of a round.
    pub fn read(value: &Value) -> Option<Self> {
        let plain = match value["pending"].as_bool()? {
            true => RoundStatus::Open,
            false if value["withdrawn"] == true => RoundStatus::Closed(Closure::Withdrawn),
            false => RoundStatus::Answered,
        };
        let number = |key: &str| value[key].as_u64().unwrap_or_default();
        Some(Self {
            status: value["roundStatus"].as_str().and_then(RoundStatus::from_word).unwrap_or(plain),
            revision: number("revision"),
            answers: value["answers"].clone(),
            expects_receipt: value["expectsReceipt"] == true,
            receipt: value["receipt"].clone(),
            reopened: number("reopened"),
            entries: value["entries"].clone(),
            is_resumed: value["isResumed"] == true,
            is_presumed: value["isPresumed"] == true,
        })
    }

    /// The JSON that [`Self::read`] takes.
    pub fn to_value(&self) -> Value {
        let if_so = |flag: bool| flag.then_some(true).into();
        object(vec![
            ("pending", (self.status == RoundStatus::Open).into()),
            ("answers", self.answers.clone()),
            ("withdrawn", if_so(self.status == RoundStatus::Closed(Closure::Withdrawn))),
            ("roundStatus", self.status.as_str().into()),
            ("revision", self.revision.into()),
            ("expectsReceipt", if_so(self.expects_receipt)),
            ("receipt", self.receipt.clone()),
            ("reopened", (self.reopened > 0).then_some(self.reopened).into()),
            ("entries", self.entries.clone()),
            ("isResumed", if_so(self.is_resumed)),
        ])
    }

    /// What a panel is to show in place of its form. `None` while the round is open.
    pub fn ending(&self) -> Option<Delivery> {
        let cause = match self.status {
            RoundStatus::Open => return None,
            RoundStatus::Closed(Closure::Withdrawn) => Text::Cancelled,
            RoundStatus::Closed(Closure::Expired) if self.is_presumed => Text::ClosedUnknown,
            RoundStatus::Closed(Closure::Expired) => Text::ClosedExpired,
            RoundStatus::Closed(Closure::AskerGone) => Text::AskerStopped,
            RoundStatus::Closed(Closure::AnsweredInTerminal) => Text::AnsweredInTerminal,
            RoundStatus::Answered
            | RoundStatus::AwaitingReceipt
            | RoundStatus::Done
            | RoundStatus::Failed => match self.answers.is_array() {
                true => return Some(Delivery::Answered(self.answers.clone())),
                false => Text::ClosedUsed,
            },
        };
        Some(Delivery::Closed(cause.into()))
    }
}
