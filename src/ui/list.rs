use std::rc::Rc;

use leptos::prelude::*;
use send_wrapper::SendWrapper;

use super::{Live, live};
use crate::browser::timer;

/// Fills a screen.
const FIRST_SLICE: usize = 12;
/// Small enough that typing stays smooth while the rest arrives.
const SLICE: usize = 64;

/// One view for each key, moved rather than rebuilt when the keys change. A long list is mounted
/// in slices, and ends up whole, so that Tab, screen readers and find-in-page reach all of it.
pub(crate) fn list(
    keys: impl Fn() -> Vec<usize> + 'static,
    view: impl Fn(usize) -> AnyView + 'static,
) -> AnyView {
    boxed(live(keys), Rc::new(view))
}

/// The same for a list that never changes. A short one costs no effect.
pub(crate) fn numbered(count: usize, view: impl Fn(usize) -> AnyView + 'static) -> AnyView {
    fn shared(count: usize, view: Rc<dyn Fn(usize) -> AnyView>) -> AnyView {
        match count {
            ..=FIRST_SLICE => (0..count).map(&*view).collect::<Vec<_>>().into_any(),
            _ => boxed(live(move || (0..count).collect()), view),
        }
    }
    shared(count, Rc::new(view))
}

fn boxed(keys: Live<Vec<usize>>, view: Rc<dyn Fn(usize) -> AnyView>) -> AnyView {
    let (keys, view) = (SendWrapper::new(keys), SendWrapper::new(view));
    let mounted = RwSignal::new(FIRST_SLICE);
    let each = move || {
        let (mut keys, count) = ((*keys)(), mounted.get());
        if keys.len() > count {
            keys.truncate(count);
            let wait = if count == FIRST_SLICE { timer::after_frame } else { timer::soon };
            wait(Box::new(move || {
                mounted.try_maybe_update(|mounted| {
                    let is_due = *mounted == count;
                    *mounted += if is_due { SLICE } else { 0 };
                    (is_due, ())
                });
            }));
        }
        keys
    };
    view! { <For each key=|key| *key children=move |key| (*view)(key) /> }.into_any()
}
