use askpanel_core::internal::{Ending, Message, Text};

/// How far a round has come.
#[derive(Clone, PartialEq)]
pub(crate) enum Phase {
    Open,
    /// Submit found asks that need attention.
    Blocked,
    /// Declining would throw away something that was entered.
    ConfirmingDecline(Option<Ending>),
    Sending,
    /// The other side found fault. These reasons name no ask.
    Refused(Vec<String>),
    Failed(Message),
    Closed(Message),
    Sent,
    /// The answers are shown to copy, with this advice.
    Copy(Text),
}

impl Phase {
    /// The panel's `data-state`.
    pub(crate) fn state(&self) -> &'static str {
        match self {
            Self::Open | Self::Blocked | Self::ConfirmingDecline(_) | Self::Refused(_) => "open",
            Self::Sending => "sending",
            Self::Failed(_) => "error",
            Self::Closed(_) => "closed",
            Self::Sent => "sent",
            Self::Copy(_) => "copy",
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        matches!(self, Self::Sent | Self::Copy(_))
    }
}
