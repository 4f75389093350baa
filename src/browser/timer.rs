use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

/// Runs an action later, with no way to cancel it. A gloo timer that is forgotten is never freed.
pub(crate) fn after(milliseconds: u64, action: impl FnOnce() + 'static) {
    fn boxed(delay: Duration, action: Box<dyn FnOnce()>) {
        leptos::prelude::set_timeout(action, delay);
    }
    boxed(Duration::from_millis(milliseconds), Box::new(action));
}

/// Runs an action once the next frame is painted. A hidden page paints none, and waits a moment instead.
pub(crate) fn after_frame(action: Box<dyn FnOnce()>) {
    let action = Rc::new(Cell::new(Some(action)));
    let run = move || action.take().into_iter().for_each(|action| action());
    after(200, run.clone());
    leptos::prelude::request_animation_frame(move || after(0, run));
}
