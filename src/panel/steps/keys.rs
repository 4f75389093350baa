//! The keys of steps mode.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, KeyboardEvent};

use super::{go_on, go_to};
use crate::browser::keys::{TEXT_FIELDS, has_command, is_on};
use crate::panel::{Field, Round};
use crate::widgets::choice_keys;

/// These have a use of their own for arrows and digits.
const OWN_KEYS: &str = "input:is([type=range], [type=date], [type=datetime-local]), .ap-scrolls, .ap-lines";
const OWN_ENTER: &str =
    "button:not([data-action=grip]), a, textarea, [type=color], [type=search], .ap-notice";

/// Returns whether the key was used.
pub(in crate::panel) fn press(round: Round, step: RwSignal<usize>, event: &KeyboardEvent) -> bool {
    let (key, index) = (event.key(), step.get_untracked());
    let target: HtmlInputElement = event_target::<web_sys::Element>(event).unchecked_into();
    let is_typing = is_on(event, TEXT_FIELDS);
    let field = Field { round, index };
    match key.as_str() {
        _ if event.alt_key() => return false,
        // Typing with nothing focused is meant for the field, and Enter must not send it empty.
        key if (key == "Enter" || key.chars().count() == 1)
            && is_on(event, "body, .ap-form")
            && focus_text_field(field) =>
        {
            return key == "Enter";
        }
        "Enter" | "s" if has_command(event) => go_on_once(round, step, event),
        _ if has_command(event) => return false,
        "Enter" if !is_on(event, OWN_ENTER) => {
            let is_typed_row = is_on(event, ".ap-typed [type=radio]");
            if is_typed_row || is_on(event, "[type=radio]:not(:checked)") {
                target.click();
            }
            if !is_typed_row || !untrack(|| field.entry(|entry| entry.free_text.trim().is_empty())) {
                go_on_once(round, step, event);
            }
        }
        _ if is_on(event, OWN_KEYS) || event.shift_key() && key.starts_with("Arrow") => return false,
        // In an empty field there is no caret to move.
        "ArrowLeft" | "ArrowRight" if !is_typing || target.value().is_empty() => {
            let goes_on = (key == "ArrowRight") == (round.locale.script().1 == "ltr");
            go_to(round, step, if goes_on { index + 1 } else { index.saturating_sub(1) });
        }
        _ if is_typing => return false,
        "ArrowUp" | "ArrowDown" => return choice_keys::step(field, key == "ArrowDown"),
        digit => {
            return digit
                .parse::<usize>()
                .is_ok_and(|number| !event.repeat() && choice_keys::pick(field, number.wrapping_sub(1)));
        }
    }
    true
}

/// A key that is held down would run through every question, and submit.
fn go_on_once(round: Round, step: RwSignal<usize>, event: &KeyboardEvent) {
    if !event.repeat() {
        go_on(round, step);
    }
}

/// At once, so that the key lands in it. Returns whether the ask is answered by typing.
fn focus_text_field(field: Field) -> bool {
    let selector = format!("#{}:not([tabindex]) .ap-control :is({TEXT_FIELDS})", field.id("ask"));
    let text_field = field.round.element().and_then(|root| root.query_selector(&selector).ok()?);
    text_field.is_some_and(|text_field| text_field.unchecked_into::<HtmlInputElement>().focus().is_ok())
}
