//! Where a person was in a long review, so that a reload takes them back there.

use askpanel_ui::browser::storage::Area;
use askpanel_ui::effect;
use gloo_events::EventListener;
use leptos::prelude::*;

/// Holds the start of the page's address, the size of the review and the place in it, with spaces between.
const KEY: &str = "askpanel-place:1";

/// Returns the place that was kept for a review of this size. From now on it keeps `current` whenever that changes, and
/// `in_sight` when the page goes, as the person may have scrolled on. Call this in the browser.
pub(super) fn resume(
    size: usize,
    current: impl Fn() -> usize + 'static,
    in_sight: impl Fn() -> Option<usize> + Copy + 'static,
) -> Option<usize> {
    // An inbox has many reviews at one path, and names each after the `#`.
    let address = window().location().href().unwrap_or_default();
    let review = StoredValue::new(format!("{} {size} ", String::from_iter(address.chars().take(200))));
    let kept =
        Area::Session.get(KEY).and_then(|place| place.strip_prefix(&*review.read_value())?.parse().ok());
    let keep = move |place: usize| _ = Area::Session.set(KEY, &format!("{}{place}", *review.read_value()));
    let mut is_first_run = true;
    effect(move || Some(current()).filter(|_| !std::mem::take(&mut is_first_run)).map(keep));
    effect(move || EventListener::new(&window(), "pagehide", move |_| in_sight().into_iter().for_each(keep)));
    kept
}
