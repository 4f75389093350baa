//! Running a function again whenever what it read changes.
//!
//! An effect takes about a kilobyte, and an ask has some ten things that follow its entry. So those
//! that are made inside [`together`] share one.

use std::any::Any;
use std::cell::RefCell;
use std::rc::{Rc, Weak};

use leptos::prelude::*;

type Followers = Vec<Weak<dyn Fn()>>;

thread_local! {
    static GATHERED: RefCell<Option<Followers>> = const { RefCell::new(None) };
}

/// Runs `update` at once, or at the end of `together`. Dropping what this returns ends it.
pub(super) fn follow(update: Rc<dyn Fn()>) -> Box<dyn Any> {
    let weak = Rc::downgrade(&update);
    let is_gathered =
        GATHERED.with_borrow_mut(|gathered| gathered.as_mut().map(|all| all.push(weak.clone())).is_some());
    Box::new((update, (!is_gathered).then(|| effect(vec![weak]))))
}

/// Returns the effect of the followers that `build` makes.
pub(super) fn together(build: &mut dyn FnMut()) -> RenderEffect<()> {
    let outer = GATHERED.replace(Some(Vec::new()));
    build();
    let effect = effect(GATHERED.take().unwrap_or_default());
    GATHERED.set(outer);
    effect
}

/// The followers are weak, as an effect that was woken just before its view went still runs.
fn effect(followers: Followers) -> RenderEffect<()> {
    RenderEffect::new(move |_| followers.iter().filter_map(Weak::upgrade).for_each(|update| update()))
}
