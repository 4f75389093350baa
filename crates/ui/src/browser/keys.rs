//! Telling a shortcut from typing.

use std::cell::Cell;

use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::{document, event_target};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlDocument, KeyboardEvent};

use crate::effect;

/// A selector of the fields that take typing.
pub const TEXT_FIELDS: &str =
    "textarea, input:not([type=radio], [type=checkbox], [type=range], [type=color])";

/// No person ends a composition and presses another key in less.
const AFTER_COMPOSITION_MS: f64 = 60.0;

thread_local! {
    static COMPOSITION_END: Cell<f64> = const { Cell::new(f64::NEG_INFINITY) };
}

/// Call this on `compositionend`, for the sake of [`is_composing`].
pub fn note_composition_end(event: &Event) {
    COMPOSITION_END.set(event.time_stamp());
}

/// Safari ends a composition first, and sends the key that ended it just after.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    event.is_composing()
        || event.key_code() == 229
        || event.time_stamp() - COMPOSITION_END.get() < AFTER_COMPOSITION_MS
}

/// Whether Ctrl or ⌘ is held.
pub fn has_command(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key()
}

/// Whether the key was pressed on this kind of element.
pub fn is_on(event: &KeyboardEvent, selector: &str) -> bool {
    event_target::<Element>(event).matches(selector).unwrap_or(false)
}

/// The key, if it is pressed by itself and is not being typed into a field.
pub fn shortcut(event: &KeyboardEvent) -> Option<String> {
    let is_taken = has_command(event) || event.alt_key() || event.default_prevented();
    (!is_taken && !is_composing(event) && !is_on(event, TEXT_FIELDS)).then(|| event.key())
}

/// Whether the key writes a character or an accent. AltGr, which some keyboards need for that, reports Ctrl and Alt.
pub fn is_typing(event: &KeyboardEvent) -> bool {
    let is_command = event.meta_key() || (event.ctrl_key() && !event.alt_key());
    !is_command && (event.key().chars().count() == 1 || event.key() == "Dead")
}

/// Types a text into the field that has focus, so that the field's own Undo takes it back.
pub fn type_text(text: &str) {
    let _ = document().unchecked_into::<HtmlDocument>().exec_command_with_show_ui_and_value(
        "insertText",
        false,
        text,
    );
}

/// Hears keys that are pressed while nothing has focus, for as long as the current view lives.
pub fn on_idle_page(handle: impl Fn(&KeyboardEvent) + Clone + 'static) {
    effect(move || {
        let (handle, options) = (handle.clone(), EventListenerOptions::enable_prevent_default());
        EventListener::new_with_options(&document(), "keydown", options, move |event| {
            if is_on(event.unchecked_ref(), "body") {
                handle(event.unchecked_ref());
            }
        })
    });
}
