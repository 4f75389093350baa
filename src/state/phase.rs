//! How far a round has come, and every way in which that changes.

use askpanel_core::Problem;
use askpanel_core::internal::{Delivery, Ending, Message, Text};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phase {
    Open,
    /// Submit found asks that need attention.
    Blocked,
    /// Declining would throw away something that was entered.
    ConfirmingDecline(Option<Ending>),
    /// After a dialog's link was followed, the other side may take minutes, and declining ends the wait.
    Sending {
        can_decline: bool,
    },
    /// The other side found fault. These problems name no ask.
    Refused(Vec<Problem>),
    /// The answers may not have arrived.
    Failed(Message),
    /// The round is over, and the answers were not taken.
    Closed(Message),
    Sent,
    /// The answers are shown to copy, with this advice.
    Copy(Text),
}

/// What can happen to a round.
#[derive(Clone, Debug)]
pub(super) enum Event {
    Edited,
    SubmitBlocked,
    DeclineQuestioned(Option<Ending>),
    /// "Keep editing", or "Edit answers".
    Reopened,
    SendingBegan(Option<Ending>),
    SendingEnded(Delivery),
    /// The host cannot deliver.
    ShownToCopy,
    /// The host knows of answers that were delivered before.
    Recalled,
    /// The host has called the round off.
    CalledOff(Text),
}

impl Phase {
    /// The phase that an event leads to. `None` if it cannot happen in this one.
    pub(super) fn after(&self, event: Event) -> Option<Self> {
        Some(match (self, event) {
            (Self::Sending { .. }, Event::SendingEnded(delivery)) => match delivery {
                Delivery::Accepted => Self::Sent,
                Delivery::Refused(problems) => Self::Refused(problems),
                Delivery::Closed(cause) => Self::Closed(cause),
                Delivery::Failed(cause) => Self::Failed(cause),
                Delivery::NoWayBack => Self::Copy(Text::NoWayBack),
            },
            (Self::Sending { can_decline: true }, Event::SendingBegan(None | Some(Ending::Dismissed))) => {
                Self::Sending { can_decline: false }
            }
            (Self::Copy(_), Event::Reopened) => Self::Open,
            (Self::Sending { .. } | Self::Sent | Self::Copy(_), _) | (_, Event::SendingEnded(_)) => {
                return None;
            }

            // These notices follow the edits. The others offer answers that are now out of date.
            (Self::Blocked | Self::Refused(_), Event::Edited) => self.clone(),
            (_, Event::Edited | Event::Reopened) => Self::Open,
            (_, Event::SubmitBlocked) => Self::Blocked,
            (_, Event::DeclineQuestioned(ending)) => Self::ConfirmingDecline(ending),
            (_, Event::SendingBegan(ending)) => Self::Sending { can_decline: ending == Some(Ending::Opened) },
            (_, Event::ShownToCopy) => Self::Copy(Text::CopyDetail),
            (_, Event::Recalled) => Self::Sent,
            (_, Event::CalledOff(cause)) => Self::Closed(cause.into()),
        })
    }

    /// The panel's `data-state`.
    pub(crate) fn state(&self) -> &'static str {
        match self {
            Self::Open | Self::Blocked | Self::ConfirmingDecline(_) | Self::Refused(_) => "open",
            Self::Sending { .. } => "sending",
            Self::Failed(_) => "error",
            Self::Closed(_) => "closed",
            Self::Sent => "sent",
            Self::Copy(_) => "copy",
        }
    }

    pub(crate) fn is_sending(&self) -> bool {
        matches!(self, Self::Sending { .. })
    }

    /// Whether the summary stands in place of the form.
    pub(crate) fn is_finished(&self) -> bool {
        matches!(self, Self::Sent | Self::Copy(_))
    }

    /// Whether the person may change or send their answers.
    pub(super) fn is_editable(&self) -> bool {
        !self.is_sending() && !self.is_finished()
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
        for event in [Event::Edited, Event::Reopened, SEND, Event::CalledOff(Text::Cancelled)] {
            assert_eq!(phase_after(&[SEND, ACCEPT, event]), None);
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
