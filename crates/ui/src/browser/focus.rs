//! Moving focus, always as the result of something that the person did.

use leptos::html::ElementType;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::timer;

/// The element of a reference, unless its view is not built yet or is gone.
pub fn element_of<E>(node_ref: NodeRef<E>) -> Option<HtmlElement>
where
    E: ElementType<Output: JsCast + Clone + 'static> + 'static,
{
    node_ref.try_get_untracked().flatten().map(JsCast::unchecked_into)
}

/// Focuses an element once pending changes are in the DOM, as it may be one of them.
pub fn after_render<E>(node_ref: NodeRef<E>)
where
    E: ElementType<Output: JsCast + Clone + 'static> + 'static,
{
    timer::after_render(move || {
        now(element_of(node_ref));
    });
}

/// Returns whether there is an element to focus.
pub fn now(target: Option<HtmlElement>) -> bool {
    let Some(target) = target else { return false };
    let _ = target.focus();
    keep_in_view(target, 3);
    true
}

/// What the scroll has brought near is laid out anew in the next frames, and may push the target away.
fn keep_in_view(target: HtmlElement, frames: u8) {
    let top = target.get_bounding_client_rect().top();
    timer::after_frame(move || {
        if frames > 0 && is_on(&target) {
            if target.get_bounding_client_rect().top() != top {
                reveal(&target);
            }
            keep_in_view(target, frames - 1);
        }
    });
}

/// Focuses something tall: its top comes into view, unless all of it is in view.
pub fn jump_to(target: &HtmlElement) {
    in_place(target);
    show_top(target, 0.0);
}

/// The same without focus. Down to `covered_to`, something sticks to the top of the screen.
pub fn show_top(target: &Element, covered_to: f64) {
    let top = target.get_bounding_client_rect().top();
    reveal(target);
    if target.get_bounding_client_rect().top() != top || top < covered_to {
        target.scroll_into_view();
    }
}

/// Focuses without any scrolling.
pub fn in_place(target: &HtmlElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    let _ = target.focus_with_options(&options);
}

/// Unlike `document.activeElement`, these two see into a shadow root.
pub fn is_on(element: &Element) -> bool {
    element.matches(":focus").unwrap_or(false)
}

/// Whether focus is on an element or inside it. This too sees into a shadow root.
pub fn is_within(scope: &Element) -> bool {
    scope.matches(":focus-within").unwrap_or(false)
}

/// Whether focus is in `scope` or nowhere, so that moving it takes it from no one.
pub fn is_ours(scope: &Element) -> bool {
    let document = document();
    let is_nowhere = document.active_element() == document.body().map(Into::into);
    document.has_focus().unwrap_or(false) && (is_nowhere || is_within(scope))
}

/// Scrolls an element, with its scroll margin, into view. Focusing alone takes an element under a
/// sticky footer for visible.
pub fn reveal(element: &Element) {
    let nearest = ScrollIntoViewOptions::new();
    nearest.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&nearest);
}

/// Runs once no pointer is pressed in `scope`. Content that moved earlier would dodge the click.
pub fn after_release(scope: HtmlElement, action: impl FnOnce() + 'static) {
    timer::after(30, move || match scope.matches(":active") {
        Ok(true) => after_release(scope, action),
        _ => action(),
    });
}
