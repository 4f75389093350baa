//! The keys of steps mode.

use askpanel_ui::browser::keys::{TEXT_FIELDS, has_command, is_on};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::navigation::Steps;
use crate::state::FocusRequest;

/// These have a use of their own for arrows and digits.
const OWN_KEYS: &str =
    "input:is([type=range], [type=date], [type=datetime-local]), .ap-scrolls, .ap-lines, .ap-cell *";
const OWN_ENTER: &str =
    "button:not([data-action=grip]), a, summary, textarea, [type=color], [type=search], .ap-notice";
/// The controls on which Enter would take a Skip or a Later back.
const UNDOES_MARK: &str = "[type=radio], [data-action=mark][aria-pressed=true]";

/// Returns whether the key was used.
pub(super) fn press(steps: Steps, event: &KeyboardEvent) -> bool {
    let (key, field) = (event.key(), steps.field_at(steps.current()));
    let target: HtmlInputElement = event_target(event);
    let is_typing = is_on(event, TEXT_FIELDS);
    let is_marked = field.is_some_and(|field| field.with_entry(|entry| entry.mark.is_some()));
    let ask_widget = |request| field.is_some_and(|field| field.request_focus(request));
    // A key that is held down would run through every question, and submit.
    let go_on = || {
        if !event.repeat() {
            steps.go_on();
        }
    };
    match key.as_str() {
        _ if event.alt_key() => return false,
        // Typing with nothing focused is meant for the field, and Enter must not send it empty.
        key if (key == "Enter" || key.chars().count() == 1)
            && is_on(event, "body, .ap-form")
            && ask_widget(FocusRequest::Typing) =>
        {
            return key == "Enter";
        }
        "Enter" | "s" if has_command(event) => go_on(),
        _ if has_command(event) => return false,
        "Enter" if is_marked && is_on(event, UNDOES_MARK) => go_on(),
        "Enter" if !is_on(event, OWN_ENTER) => {
            let is_typed_row = is_on(event, ".ap-typed [type=radio]");
            if is_typed_row || is_on(event, "[type=radio]:not(:checked)") {
                target.click();
            }
            let is_blank =
                field.is_some_and(|field| field.with_entry(|entry| entry.free_text.trim().is_empty()));
            if steps.would_send_nothing() {
                steps.round.ask_to_decline(None);
            } else if !(is_typed_row && is_blank) {
                go_on();
            }
        }
        _ if is_on(event, OWN_KEYS) || event.shift_key() && key.starts_with("Arrow") => return false,
        // In an empty field there is no caret to move.
        "ArrowLeft" | "ArrowRight" if !is_typing || target.value().is_empty() => {
            match (key == "ArrowLeft") == steps.round.locale().is_right_to_left() {
                true => steps.go_to(steps.current() + 1),
                false => steps.go_back(),
            }
        }
        _ if is_typing => return false,
        "ArrowUp" => return ask_widget(FocusRequest::PreviousChoice),
        "ArrowDown" => return ask_widget(FocusRequest::NextChoice),
        digit => {
            let position = digit.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            return !event.repeat()
                && position.is_some_and(|position| ask_widget(FocusRequest::Choice(position)));
        }
    }
    true
}
