//! The second click of a double click belongs to the control that took the first.

use std::cell::RefCell;

use leptos::prelude::event_target;
use web_sys::{Element, MouseEvent};

/// A label or an option counts as one with the control inside it.
const CONTROLS: [&str; 2] = ["label, .ap-option", "a, button, input, summary, textarea"];

thread_local! {
    static FIRST_CLICKED: RefCell<Option<Element>> = const { RefCell::new(None) };
}

/// Cancels such a click on a control that has come under the pointer since. Returns whether it did.
///
/// It must hear each `mousedown` and `click` as it is captured.
pub fn cancel_if_stray(event: &MouseEvent) -> bool {
    let target: Element = event_target(event);
    let control = CONTROLS.iter().find_map(|selector| target.closest(selector).ok()?);
    let is_stray =
        event.detail() > 1 && control.is_some() && FIRST_CLICKED.with_borrow(|first| *first != control);
    if is_stray {
        event.prevent_default();
    } else if event.detail() == 1 {
        FIRST_CLICKED.set(control);
    }
    is_stray
}
