use askpanel_core::round::{Closure, ReceiptStatus, RoundEvent, RoundSnapshot, RoundStatus};
use proptest::prelude::*;

use crate::seeded;

const EVENTS: [RoundEvent; 9] = [
    RoundEvent::Answer { expects_receipt: false },
    RoundEvent::Answer { expects_receipt: true },
    RoundEvent::Receipt(ReceiptStatus::Done),
    RoundEvent::Receipt(ReceiptStatus::Failed),
    RoundEvent::Receipt(ReceiptStatus::Again),
    RoundEvent::Close(Closure::Withdrawn),
    RoundEvent::Close(Closure::Expired),
    RoundEvent::Close(Closure::AskerGone),
    RoundEvent::Close(Closure::AnsweredInTerminal),
];

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn nothing_leaves_closed_and_only_a_receipt_reopens(events in prop::collection::vec(prop::sample::select(&EVENTS[..]), 0..20)) {
        let mut status = RoundStatus::Open;
        for event in events {
            let next = status.after(event).unwrap_or(status);
            if matches!(status, RoundStatus::Closed(_)) || status.is_final() {
                prop_assert_eq!(next, status);
            } else if next == RoundStatus::Open && status != next {
                prop_assert_eq!(event, RoundEvent::Receipt(ReceiptStatus::Again));
            } else if matches!(next, RoundStatus::Closed(_)) {
                prop_assert_eq!(status, RoundStatus::Open, "answers that came first stand");
            }
            status = next;
        }
    }
}

#[test]
fn each_status_can_be_reached_and_reaches_a_panel_as_it_is() {
    for (status, _) in RoundStatus::ALL {
        let mut earlier = [RoundStatus::Open, RoundStatus::AwaitingReceipt].into_iter();
        assert!(
            earlier.any(|earlier| EVENTS.iter().any(|event| earlier.after(*event) == Some(status))),
            "{status:?}"
        );
        let snapshot = RoundSnapshot { status, revision: 7, ..RoundSnapshot::default() };
        assert_eq!(RoundSnapshot::read(&snapshot.to_value()), Some(snapshot));
    }
}
