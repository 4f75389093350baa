use std::time::Duration;

/// Runs an action later, with no way to cancel it. A gloo timer that is forgotten is never freed.
pub(crate) fn after(milliseconds: u64, action: impl FnOnce() + 'static) {
    fn boxed(delay: Duration, action: Box<dyn FnOnce()>) {
        leptos::prelude::set_timeout(action, delay);
    }
    boxed(Duration::from_millis(milliseconds), Box::new(action));
}
