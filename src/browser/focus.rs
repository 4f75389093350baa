//! Moving focus, always as the result of something that the person did.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::timer;

/// Focuses the first match inside `scope`, once the pending changes are in the DOM.
pub(crate) fn after_render(scope: Element, selector: String) {
    once_rendered(scope, selector, |target| {
        let _ = target.focus();
        keep_in_view(target.clone(), 3);
    });
}

/// What the scroll has brought near is laid out anew in the next frames, and may push the target away.
fn keep_in_view(target: HtmlElement, frames: u8) {
    let top = target.get_bounding_client_rect().top();
    timer::after_frame(Box::new(move || {
        if frames > 0 && target.matches(":focus").unwrap_or(false) {
            if target.get_bounding_client_rect().top() != top {
                reveal(&target);
            }
            keep_in_view(target, frames - 1);
        }
    }));
}

/// The same for something tall: its top comes into view, unless all of it is in view.
pub(crate) fn jump_after_render(scope: Element, selector: String) {
    once_rendered(scope, selector, |target| {
        focus_in_place(target);
        let top = target.get_bounding_client_rect().top();
        reveal(target);
        if target.get_bounding_client_rect().top() != top || top < 0.0 {
            target.scroll_into_view();
        }
    });
}

/// The same without any scrolling.
pub(crate) fn in_place_after_render(scope: Element, selector: String) {
    once_rendered(scope, selector, focus_in_place);
}

fn focus_in_place(target: &HtmlElement) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = target.focus_with_options(&options);
}

fn once_rendered(scope: Element, selector: String, act: fn(&HtmlElement)) {
    // Effects wait in the same queue as this task, and were woken before it.
    wasm_bindgen_futures::spawn_local(async move {
        if let Ok(Some(target)) = scope.query_selector(&selector) {
            act(target.unchecked_ref());
        }
    });
}

/// Whether focus is in `scope` or nowhere, so that moving it takes it from no one.
pub(crate) fn is_ours(scope: &Element) -> bool {
    let document = document();
    let is_nowhere = document.active_element() == document.body().map(Into::into);
    document.has_focus().unwrap_or(false) && (is_nowhere || scope.matches(":focus-within").unwrap_or(false))
}

/// Scrolls an element, with its scroll margin, into view. Focusing alone takes an element under a
/// sticky footer for visible.
pub(crate) fn reveal(element: &Element) {
    let nearest = ScrollIntoViewOptions::new();
    nearest.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&nearest);
}

/// Runs once no pointer is pressed in `scope`. Content that moved earlier would dodge the click.
pub(crate) fn after_release(scope: Element, action: Box<dyn FnOnce()>) {
    timer::after(30, move || match scope.matches(":active") {
        Ok(true) => after_release(scope, action),
        _ => action(),
    });
}
