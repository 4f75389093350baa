//! A long list of which only the part near the viewport is in the document.
//!
//! The items form a tree of stretches. A stretch that is far away is an empty box of its last known
//! height. Observers tell what is near, so this works in any scroller.

use std::ops::Range;

use leptos::html::Div;
use leptos::prelude::*;

use crate::browser::{observe, scroll};
use crate::{When, effect};

/// Up to this height, a list is best left whole, for find-in-page and for printing.
pub const WHOLE_UP_TO_PX: f64 = 10_000.0;
/// A stretch of this height is not split further.
const LEAF_PX: f64 = 600.0;
/// What is built at once, before any observer has reported.
const FIRST_SCREEN_PX: f64 = 600.0;
const MOST_BRANCHES: usize = 24;

/// Each item's height in pixels: an estimate until it has been shown.
pub type Heights = StoredValue<Vec<f64>>;

#[derive(Clone, Copy)]
struct Items {
    heights: Heights,
    is_pinned: Option<Callback<Range<usize>, bool>>,
    item: Callback<usize, AnyView>,
}

#[component]
pub fn WindowedList(
    /// The positions of the items.
    range: Range<usize>,
    #[prop(into)] item: Callback<usize, AnyView>,
    heights: Heights,
    /// If not, every item is in the document.
    is_windowed: bool,
    /// Whether some of these items must be there, wherever the viewport is.
    #[prop(optional, into)]
    is_pinned: Option<Callback<Range<usize>, bool>>,
) -> impl IntoView {
    let items = Items { heights, is_pinned, item };
    if is_windowed { view! { <Branch items range /> }.into_any() } else { items.all(range) }
}

#[component]
fn Branch(items: Items, range: Range<usize>) -> impl IntoView {
    let branches = (items.height(range.clone()) / LEAF_PX).ceil() as usize;
    if range.len() < 2 || branches < 2 {
        return items.all(range);
    }
    let size = range.len().div_ceil(branches.min(MOST_BRANCHES));
    let mut top = 0.0;
    let stretch = |start: usize| {
        let (end, starts_near) = (range.end.min(start + size), top < FIRST_SCREEN_PX);
        top += items.height(start..end);
        view! { <Stretch items start end starts_near /> }.into_any()
    };
    range.clone().step_by(size).map(stretch).collect_view().into_any()
}

#[component]
fn Stretch(items: Items, start: usize, end: usize, starts_near: bool) -> impl IntoView {
    let holder = NodeRef::<Div>::new();
    let is_near = RwSignal::new(starts_near);
    effect(move || {
        let element = holder.get()?;
        observe::nearness(&element.clone(), move |is_near_now| {
            if is_near.try_get_untracked() == Some(!is_near_now) {
                is_near.set(is_near_now);
                scroll::hold_below(&element);
            }
        })
    });
    let is_shown =
        move || is_near.get() || items.is_pinned.is_some_and(|is_pinned| is_pinned.run(start..end));
    let gap = move || {
        // The items are still there. With their true height, nothing below them moves when they go.
        if let Some(holder) = holder.get_untracked() {
            items.correct_height(start..end, holder.get_bounding_client_rect().height());
        }
        view! { <div style:height=format!("{}px", items.height(start..end) as u64)></div> }
    };
    view! {
        <div class="ap-stretch" node_ref=holder>
            <When holds=is_shown fallback=gap>
                <Branch items range=start..end />
            </When>
        </div>
    }
    .into_any()
}

impl Items {
    fn all(self, range: Range<usize>) -> AnyView {
        range.map(|position| self.item.run(position)).collect_view().into_any()
    }

    fn height(self, range: Range<usize>) -> f64 {
        self.heights.read_value()[range].iter().sum()
    }

    fn correct_height(self, range: Range<usize>, measured: f64) {
        if measured > 0.0 {
            let scale = (measured + 0.5) / self.height(range.clone());
            for height in &mut self.heights.write_value()[range] {
                *height *= scale;
            }
        }
    }
}
