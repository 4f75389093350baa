//! How far a round has come, and every way in which that changes.

use askpanel_core::round::Delivery;
use askpanel_core::strings::{Message, Text};
use askpanel_core::{Ending, Problem};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phase {
    /// The request is still arriving. It can be answered, and not yet sent.
    Streaming,
    Open,
    /// Submit found asks that need attention.
    Blocked,
    /// Declining would throw away something that was entered, or may have been a stray key.
    ConfirmingDecline(Option<Ending>),
    /// After a dialog's link was followed, the other side may take minutes, and declining ends the wait.
    Sending {
        can_decline: bool,
    },
    /// The other side found fault. These problems name no ask.
    Refused(Vec<Problem>),
    /// The answers are known not to have been taken.
    Failed(Message),
    /// They may or may not have arrived.
    Unconfirmed(Message),
    /// The round is over, and has no answers that are known here. Nothing that the person does changes that.
    Closed(Message),
    Sent,
    /// The round has answers that came earlier, or from elsewhere.
    AnsweredElsewhere,
    /// The answers are shown to copy, with this advice.
    Copy(Text),
}

/// What can happen to a round.
#[derive(Clone, Debug)]
pub(super) enum Event {
    RequestEnded,
    Edited,
    SubmitBlocked,
    DeclineQuestioned(Option<Ending>),
    /// "Keep editing", or "Edit answers".
    Reopened,
    SendingBegan(Option<Ending>),
    SendingEnded(Delivery),
    /// The host cannot deliver.
    ShownToCopy,
    /// The host, or another tab, knows how the round has ended.
    RoundEnded(Delivery),
    /// The asker's receipt finds fault with the answers.
    AskedAgain(Delivery),
    /// A server that seemed gone says that the round is open.
    ServerReturned,
}

impl Phase {
    /// The phase that an event leads to. `None` if it cannot happen in this one.
    pub(super) fn after(&self, event: Event) -> Option<Self> {
        Some(match (self, event) {
            (_, Event::AskedAgain(refusal)) => refusal.into(),
            (Self::Closed(_), Event::ServerReturned) => Self::Open,
            (Self::Closed(_), Event::RoundEnded(ending @ (Delivery::Answered(_) | Delivery::Closed(_)))) => {
                ending.into()
            }
            (Self::Sent | Self::AnsweredElsewhere | Self::Closed(_), _) | (_, Event::ServerReturned) => {
                return None;
            }
            (Self::Sending { .. }, Event::SendingEnded(delivery)) => delivery.into(),
            // A delivery that is under way will tell for itself, and answers to copy are still of use.
            (Self::Sending { .. } | Self::Copy(_), Event::RoundEnded(Delivery::Closed(_))) => return None,
            (_, Event::RoundEnded(delivery)) => delivery.into(),
            (Self::Streaming, Event::RequestEnded) => Self::Open,
            (Self::Streaming, _) | (_, Event::RequestEnded) => return None,
            (Self::Sending { can_decline: true }, Event::SendingBegan(None | Some(Ending::Dismissed))) => {
                Self::Sending { can_decline: false }
            }
            (Self::Copy(_), Event::Reopened) => Self::Open,
            (Self::Sending { .. } | Self::Copy(_), _) | (_, Event::SendingEnded(_)) => {
                return None;
            }

            // These notices follow the edits. The others offer answers that are now out of date.
            (Self::Blocked | Self::Refused(_), Event::Edited) => self.clone(),
            (_, Event::Edited | Event::Reopened) => Self::Open,
            (_, Event::SubmitBlocked) => Self::Blocked,
            (_, Event::DeclineQuestioned(ending)) => Self::ConfirmingDecline(ending),
            (_, Event::SendingBegan(ending)) => Self::Sending { can_decline: ending == Some(Ending::Opened) },
            (_, Event::ShownToCopy) => Self::Copy(Text::CopyDetail),
        })
    }

    /// The panel's `data-state`.
    pub(crate) fn state(&self) -> &'static str {
        match self {
            Self::Streaming | Self::Open | Self::Blocked | Self::ConfirmingDecline(_) | Self::Refused(_) => {
                "open"
            }
            Self::Sending { .. } => "sending",
            Self::Failed(_) | Self::Unconfirmed(_) => "error",
            Self::Closed(_) => "closed",
            Self::Sent | Self::AnsweredElsewhere => "sent",
            Self::Copy(_) => "copy",
        }
    }

    pub(crate) fn is_streaming(&self) -> bool {
        *self == Self::Streaming
    }

    pub(crate) fn is_sending(&self) -> bool {
        matches!(self, Self::Sending { .. })
    }

    /// Whether the summary stands in place of the form.
    pub(crate) fn is_finished(&self) -> bool {
        matches!(self, Self::Sent | Self::AnsweredElsewhere | Self::Copy(_))
    }

    pub(crate) fn is_delivered(&self) -> bool {
        matches!(self, Self::Sent | Self::AnsweredElsewhere)
    }

    /// Whether the person may change or send their answers.
    pub(super) fn is_editable(&self) -> bool {
        !self.is_sending() && !self.is_finished() && !self.is_closed()
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self, Self::Closed(_))
    }
}

impl From<Delivery> for Phase {
    fn from(delivery: Delivery) -> Self {
        match delivery {
            Delivery::Accepted => Self::Sent,
            Delivery::Answered(_) => Self::AnsweredElsewhere,
            Delivery::Refused(problems) => Self::Refused(problems),
            Delivery::Closed(cause) => Self::Closed(cause),
            Delivery::Failed(cause) => Self::Failed(cause),
            Delivery::Unconfirmed(cause) | Delivery::MayYetArrive(cause) => Self::Unconfirmed(cause),
            Delivery::Undeliverable => Self::Copy(Text::NoWayBack),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn phase_after(events: &[Event]) -> Option<Phase> {
        events.iter().try_fold(Phase::Open, |phase, event| phase.after(event.clone()))
    }

    const SEND: Event = Event::SendingBegan(None);
    const ACCEPT: Event = Event::SendingEnded(Delivery::Accepted);

    #[test]
    fn sent_takes_an_acknowledgement_and_is_final() {
        assert_eq!(phase_after(&[ACCEPT]), None);
        assert_eq!(phase_after(&[SEND, ACCEPT]), Some(Phase::Sent));
        for event in [
            Event::Edited,
            Event::Reopened,
            SEND,
            Event::RoundEnded(Delivery::Closed(Text::Cancelled.into())),
        ] {
            assert_eq!(phase_after(&[SEND, ACCEPT, event]), None);
        }
    }

    #[test]
    fn nothing_that_a_person_does_leads_out_of_closed() {
        let close = Event::RoundEnded(Delivery::Closed(Text::Cancelled.into()));
        for event in [
            Event::Edited,
            Event::SubmitBlocked,
            Event::DeclineQuestioned(None),
            Event::Reopened,
            SEND,
            Event::ShownToCopy,
        ] {
            assert_eq!(phase_after(&[close.clone(), event]), None);
        }
    }

    #[test]
    fn only_the_wait_after_a_link_can_be_cut_short() {
        let open_link = || Event::SendingBegan(Some(Ending::Opened));
        assert_eq!(phase_after(&[SEND, SEND]), None);
        assert_eq!(phase_after(&[SEND, Event::Edited]), None);
        assert_eq!(phase_after(&[open_link(), open_link()]), None);
        assert_eq!(phase_after(&[open_link(), SEND]), Some(Phase::Sending { can_decline: false }));
    }

    #[test]
    fn an_edit_withdraws_a_retry_but_keeps_the_list_of_faults() {
        let fail = Event::SendingEnded(Delivery::Failed(Text::FailedNetwork.into()));
        assert_eq!(phase_after(&[SEND, fail, Event::Edited]), Some(Phase::Open));
        assert_eq!(phase_after(&[Event::SubmitBlocked, Event::Edited]), Some(Phase::Blocked));
    }
}
