//! Lists that may be long. They are mounted in slices and end up whole, so that Tab, screen readers and
//! find-in-page reach all of them.

use std::ops::Range;
use std::rc::Rc;

use leptos::prelude::*;
use send_wrapper::SendWrapper;

use super::{Live, live, tag};
use crate::browser::{dom, timer};

/// Fills a screen.
const FIRST_SLICE: usize = 12;
/// Small enough that typing stays smooth while the rest arrives.
const SLICE: usize = 48;

type Item = Rc<dyn Fn(usize) -> AnyView>;

/// One view for each key, moved rather than rebuilt when the keys change.
pub(crate) fn list(
    keys: impl Fn() -> Vec<usize> + 'static,
    view: impl Fn(usize) -> AnyView + 'static,
) -> AnyView {
    sliced(live(keys), Rc::new(view), [FIRST_SLICE, SLICE])
}

/// A list that never changes. A short one costs no effect.
pub(crate) fn numbered(count: usize, view: impl Fn(usize) -> AnyView + 'static) -> AnyView {
    fixed(count, Rc::new(view), [FIRST_SLICE, SLICE])
}

/// The same with each slice in a box of its own, which the styles may let the browser pass over while it
/// is far away. Then a frame costs no more in a long list than in a short one.
/// A box starts only where `starts_row` allows.
pub(crate) fn in_boxes(count: usize, starts_row: &dyn Fn(usize) -> bool, view: Item) -> AnyView {
    let mut slices: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    while start < count {
        let least = start + if start == 0 { FIRST_SLICE } else { SLICE };
        let end = (least..count).find(|at| starts_row(*at)).unwrap_or(count);
        slices.push(start..end);
        start = end;
    }
    let boxes = slices.len();
    let slice = move |at: usize| match slices[at].clone() {
        items if at == 0 => at_once(items, &*view),
        items => slice_box(items, &*view),
    };
    fixed(boxes, Rc::new(slice), [1, 1])
}

/// It is laid out once before it may be passed over, so that its height is no guess and scrolling does not jump.
fn slice_box(items: Range<usize>, view: &dyn Fn(usize) -> AnyView) -> AnyView {
    let slice = tag("div", "ap-slice").with_style("--ap-items", Some(&items.len().to_string()));
    let element = slice.element();
    timer::after_frame(Box::new(move || dom::set_attribute(&element, "data-measured", Some(""))));
    slice.holding(vec![at_once(items, view)])
}

pub(super) fn at_once(items: Range<usize>, view: &dyn Fn(usize) -> AnyView) -> AnyView {
    items.map(view).collect::<Vec<_>>().into_any()
}

fn fixed(count: usize, view: Item, sizes: [usize; 2]) -> AnyView {
    match count <= sizes[0] {
        true => at_once(0..count, &*view),
        false => sliced(live(move || (0..count).collect()), view, sizes),
    }
}

fn sliced(keys: Live<Vec<usize>>, view: Item, [first, step]: [usize; 2]) -> AnyView {
    let (keys, view) = (SendWrapper::new(keys), SendWrapper::new(view));
    let mounted = RwSignal::new(first);
    let each = move || {
        let (mut keys, count) = ((*keys)(), mounted.get());
        if keys.len() > count {
            keys.truncate(count);
            let mount_more = move || {
                // A change of keys meanwhile has asked for the same slice again.
                if mounted.try_get_untracked() == Some(count) {
                    mounted.set(count + step);
                }
            };
            if count == first {
                timer::after_frame(Box::new(mount_more))
            } else {
                timer::after(0, mount_more)
            }
        }
        keys
    };
    view! { <For each key=|key| *key children=move |key| (*view)(key) /> }.into_any()
}
