//! Keeps a request that the person has brought across a reload.

use askpanel_ui::browser::storage::Area::Session;
use leptos::prelude::window;

/// Format 1 is the text itself.
const KEY: &str = "askpanel:pasted:1";

/// The text in the box, which may not be a request yet.
pub(crate) fn text() -> String {
    Session.get(KEY).unwrap_or_default()
}

pub(crate) fn keep_text(text: &str) {
    Session.set(KEY, text);
}

/// The request that is open, if any.
pub(crate) fn opened() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// An entry in the history holds more than web storage does, and Back then leads to the box.
pub(crate) fn keep_opened(text: &str) {
    let _ = window().history().and_then(|history| history.push_state(&text.into(), ""));
}
