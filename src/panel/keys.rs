//! The keys of a whole form. A widget's own keys come first.

use askpanel_core::internal::Ending;
use leptos::prelude::untrack;
use web_sys::KeyboardEvent;

use super::{Phase, Round, steps};
use crate::browser::keys;

pub(super) fn press(round: Round, event: &KeyboardEvent) {
    if event.default_prevented() || keys::is_composing(event) {
        return;
    }
    let is_used = match (event.key().as_str(), round.step()) {
        ("Escape", step) if step.is_some() || round.set().is_dialog() => {
            match untrack(|| round.phase()) {
                _ if event.repeat() => {}
                Phase::ConfirmingDecline(_) => round.reopen(".ap-form"),
                _ => round.decline_all(Some(Ending::Dismissed)),
            }
            true
        }
        (_, Some(step)) => steps::press(round, step, event),
        ("Enter", None) if keys::has_command(event) => {
            round.submit();
            true
        }
        _ => false,
    };
    if is_used {
        event.prevent_default();
    }
}
