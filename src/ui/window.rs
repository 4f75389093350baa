//! A long list of which only the part near the viewport is in the document.
//!
//! The items form a tree of stretches. A stretch that is far away is an empty box of its last known
//! height. Observers tell what is near, so this works in any scroller.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use leptos::prelude::*;
use web_sys::Element;

use super::list::at_once;
use super::{set_style, tag, watch};
use crate::browser::{observe, scroll};

/// A stretch of this height is not split further.
const LEAF_PX: f64 = 600.0;
/// What is built at once, before any observer has reported.
const FIRST_SCREEN_PX: f64 = 600.0;
const MOST_BRANCHES: usize = 24;

/// Each item's height in pixels: an estimate until it has been shown.
pub(crate) type Heights = Rc<[Cell<f64>]>;

pub(crate) struct Window {
    pub(crate) heights: Heights,
    /// Whether some of these items must be there, wherever the viewport is.
    pub(crate) is_pinned: Box<dyn Fn(Range<usize>) -> bool>,
    pub(crate) item: Box<dyn Fn(usize) -> AnyView>,
}

impl Window {
    /// These items, windowed only if they are many.
    pub(crate) fn view(self, items: Range<usize>, are_many: bool) -> AnyView {
        if are_many { Rc::new(self).branch(items) } else { at_once(items, &self.item) }
    }

    fn height(&self, items: &Range<usize>) -> f64 {
        self.heights[items.clone()].iter().map(Cell::get).sum()
    }

    fn branch(self: &Rc<Self>, items: Range<usize>) -> AnyView {
        let branches = (self.height(&items) / LEAF_PX).ceil() as usize;
        if items.len() < 2 || branches < 2 {
            return at_once(items, &self.item);
        }
        let size = items.len().div_ceil(branches.min(MOST_BRANCHES));
        let mut top = 0.0;
        let stretch = |start: usize| {
            let (items, is_first) = (start..items.end.min(start + size), top < FIRST_SCREEN_PX);
            top += self.height(&items);
            self.clone().stretch(items, is_first)
        };
        items.clone().step_by(size).map(stretch).collect::<Vec<_>>().into_any()
    }

    fn stretch(self: Rc<Self>, items: Range<usize>, starts_near: bool) -> AnyView {
        let is_near = RwSignal::new(starts_near);
        let holder = tag("div", "ap-stretch");
        let element: Element = holder.element();
        let held = element.clone();
        let report = move |is_now: bool| {
            if is_near.try_get_untracked() == Some(!is_now) {
                is_near.set(is_now);
                scroll::hold_below(&held);
            }
        };
        let observer = observe::nearness(&element, Box::new(report));

        let (window, pinned) = (self.clone(), items.clone());
        let state = move || {
            if is_near.get() || (window.is_pinned)(pinned.clone()) { "near" } else { "far" }.to_owned()
        };
        let content = watch(state, move |state| {
            if state == "near" {
                return self.branch(items.clone());
            }
            self.measure(&element, &items);
            let gap = tag("div", "ap-gap");
            set_style(&gap.element(), "height", &format!("{}px", self.height(&items) as u64));
            gap.view()
        });
        holder.keeping(observer).holding(vec![content])
    }

    /// Records the height of what is about to go, so that nothing below it moves.
    fn measure(&self, stretch: &Element, items: &Range<usize>) {
        let measured = if stretch.is_connected() { stretch.get_bounding_client_rect().height() } else { 0.0 };
        if measured > 0.0 {
            let scale = (measured + 0.5) / self.height(items);
            self.heights[items.clone()].iter().for_each(|height| height.set(height.get() * scale));
        }
    }
}
