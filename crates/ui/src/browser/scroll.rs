//! Keeping what is on screen in its place while something above it changes height.
//!
//! Safari has no scroll anchoring, and Chromium's does not hold in a windowed list.

use std::cell::Cell;

use leptos::prelude::{document, request_animation_frame, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, ScrollBehavior, ScrollRestoration, ScrollToOptions, ShadowRoot};

use super::timer;

const FRAMES_TO_SETTLE: u8 = 30;

thread_local! {
    /// How many holds have begun. A new one ends the last.
    static HOLDS: Cell<u32> = const { Cell::new(0) };
}

/// Call this just after setting what will change the element's height.
pub fn hold_below(element: &Element) {
    let before = element.get_bounding_client_rect();
    let scroller = scroller_of(element);
    let (top, height) = match &scroller {
        Some(scroller) => (scroller.get_bounding_client_rect().top(), scroller.client_height().into()),
        None => (0.0, window_height()),
    };
    if before.top() >= top || before.bottom() >= top + height {
        return;
    }
    let element = element.clone();
    timer::after_render(move || {
        let shift = element.get_bounding_client_rect().bottom() - before.bottom();
        if let Some(scroller) = scroller
            .or_else(|| document().scrolling_element())
            .filter(|_| element.is_connected() && shift != 0.0)
        {
            scroll_by(&scroller, shift);
        }
    });
}

/// Call this just before something below `anchor` shrinks. At the end of a page, that would pull everything down,
/// so `root` gets a margin in its place.
pub fn hold_above(anchor: HtmlElement, root: HtmlElement) {
    let before = anchor.get_bounding_client_rect().top();
    let scroller = scroller_of(&anchor).or_else(|| document().scrolling_element());
    timer::after_render(move || {
        let _ = root.style().remove_property("margin-bottom");
        let shift = anchor.get_bounding_client_rect().top() - before;
        if let Some(scroller) = scroller.filter(|_| shift > 0.0 && anchor.client_height() > 0) {
            let _ = root.style().set_property("margin-bottom", &format!("{}px", shift.ceil() as u32));
            scroll_by(&scroller, shift);
        }
    });
}

/// Keeps an element where it is on screen while a windowed list lays out what a jump has brought near. It lets go
/// as soon as the person scrolls, which moves `list` along with it.
pub fn hold_still(element: Element, list: Element) {
    HOLDS.set(HOLDS.get() + 1);
    hold_for(FRAMES_TO_SETTLE, HOLDS.get(), element, list);
}

fn hold_for(frames: u8, turn: u32, element: Element, list: Element) {
    let tops = |pair: [&Element; 2]| pair.map(|element| element.get_bounding_client_rect().top());
    let before = tops([&element, &list]);
    request_animation_frame(move || {
        let now = tops([&element, &list]);
        let [moved, scrolled] = [0, 1].map(|at| now[at] - before[at]);
        let has_moved = moved.abs() >= 1.0;
        if frames == 0
            || turn != HOLDS.get()
            || !element.is_connected()
            || (has_moved && (moved - scrolled).abs() < 1.0)
        {
            return;
        }
        if let Some(scroller) =
            scroller_of(&element).or_else(|| document().scrolling_element()).filter(|_| has_moved)
        {
            scroll_by(&scroller, moved);
        }
        hold_for(frames - 1, turn, element, list);
    });
}

fn scroll_by(scroller: &Element, pixels: f64) {
    let by = ScrollToOptions::new();
    by.set_top(pixels);
    by.set_behavior(ScrollBehavior::Instant);
    scroller.scroll_by_with_scroll_to_options(&by);
}

/// After a reload the browser scrolls back to where the page was, which may be after the panel has scrolled.
pub fn prevent_restoration() {
    let _ = window().history().and_then(|history| history.set_scroll_restoration(ScrollRestoration::Manual));
}

/// The height of the viewport, in pixels.
pub fn window_height() -> f64 {
    window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default()
}

/// The nearest ancestor that is scrolled, unless that is the page. In any other, nothing is above the view.
fn scroller_of(element: &Element) -> Option<Element> {
    let parent = |element: &Element| {
        element
            .parent_element()
            .or_else(|| Some(element.parent_node()?.dyn_into::<ShadowRoot>().ok()?.host()))
    };
    std::iter::successors(parent(element), parent)
        .find(|ancestor| ancestor.scroll_top() > 0)
        .filter(|scroller| Some(scroller) != document().scrolling_element().as_ref())
}
