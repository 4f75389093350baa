//! The keys of a whole form. A widget's own keys come first.

use askpanel_core::Ending;
use askpanel_ui::browser::{focus, keys};
use leptos::ev::KeyboardEvent;

use super::flow::Flow;
use crate::state::{Phase, Round};

pub(super) fn press(round: Round, flow: &dyn Flow, event: &KeyboardEvent) {
    if event.default_prevented() || keys::is_composing(event) {
        return;
    }
    let has_escape =
        (round.is_in_steps() || round.capabilities().reply_on_dismissal) && !round.phase().is_streaming();
    if has_escape && event.key() == "Escape" {
        event.prevent_default();
        if !event.repeat() {
            escape(round);
        }
    } else if flow.press(event) {
        event.prevent_default();
    }
}

fn escape(round: Round) {
    if let Phase::ConfirmingDecline(_) = round.phase() {
        round.reopen();
        focus::after_render(round.landmarks().form);
    } else {
        round.ask_to_decline(Some(Ending::Dismissed));
    }
}
