//! The life of a round. The store, the servers and the panel all go by [`RoundStatus::after`].
//!
//! ```text
//! open ──▶ answered ──▶ receipt: done | failed
//!  ▲ │         └──────▶ receipt: again ──▶ open
//!  │ └──▶ closed: withdrawn, expired, answered in the terminal, or its asker is gone
//! ```

/// How far a round has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RoundStatus {
    /// It takes answers.
    #[default]
    Open,
    /// It has answers, and no receipt will come.
    Answered,
    /// It has answers, and its asker is to say what came of them.
    AwaitingReceipt,
    /// Its asker has acted on the answers.
    Done,
    /// Its asker could not, or went before it had said.
    Failed,
    /// It ended without answers.
    Closed(Closure),
}

/// Why a round ended without answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closure {
    /// It was called off.
    Withdrawn,
    /// Its time ran out.
    Expired,
    /// The command that asked has stopped.
    AskerGone,
    /// The person has answered in the agent's own dialog.
    AnsweredInTerminal,
}

/// What an asker can say of the answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReceiptStatus {
    /// It has acted on them.
    Done,
    /// It could not.
    Failed,
    /// It wants them corrected.
    Again,
}

/// What can happen to a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundEvent {
    /// Answers come.
    Answer {
        /// Whether the asker has said that it will send one.
        expects_receipt: bool,
    },
    /// The asker says what came of them.
    Receipt(ReceiptStatus),
    /// Nobody is to answer any more.
    Close(Closure),
}

impl RoundStatus {
    /// Each status with the word for it, in the store and in JSON.
    pub const ALL: [(Self, &str); 9] = [
        (Self::Open, "open"),
        (Self::Answered, "answered"),
        (Self::AwaitingReceipt, "awaiting-receipt"),
        (Self::Done, "done"),
        (Self::Failed, "failed"),
        (Self::Closed(Closure::Withdrawn), "withdrawn"),
        (Self::Closed(Closure::Expired), "expired"),
        (Self::Closed(Closure::AskerGone), "asker-gone"),
        (Self::Closed(Closure::AnsweredInTerminal), "answered-in-terminal"),
    ];

    /// The status that an event leads to. `None` if it cannot happen in this one.
    pub fn after(self, event: RoundEvent) -> Option<Self> {
        match (self, event) {
            (Self::Open, RoundEvent::Answer { expects_receipt: true }) => Some(Self::AwaitingReceipt),
            (Self::Open, RoundEvent::Answer { expects_receipt: false }) => Some(Self::Answered),
            (Self::Open, RoundEvent::Close(closure)) => Some(Self::Closed(closure)),
            (Self::AwaitingReceipt, RoundEvent::Receipt(ReceiptStatus::Done)) => Some(Self::Done),
            (Self::AwaitingReceipt, RoundEvent::Receipt(ReceiptStatus::Again)) => Some(Self::Open),
            (
                Self::AwaitingReceipt,
                RoundEvent::Receipt(ReceiptStatus::Failed) | RoundEvent::Close(Closure::AskerGone),
            ) => Some(Self::Failed),
            (
                Self::Open
                | Self::AwaitingReceipt
                | Self::Answered
                | Self::Done
                | Self::Failed
                | Self::Closed(_),
                _,
            ) => None,
        }
    }

    /// Whether nothing more can happen.
    pub fn is_final(self) -> bool {
        !matches!(self, Self::Open | Self::AwaitingReceipt)
    }

    /// Its word.
    pub fn as_str(self) -> &'static str {
        Self::ALL.iter().find(|(status, _)| *status == self).map_or("", |(_, word)| word)
    }

    /// The status of a word.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.iter().find(|(_, known)| *known == word).map(|(status, _)| *status)
    }
}
