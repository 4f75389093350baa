//! Running something later. None of these can be cancelled, so an action may find its view gone.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::{request_animation_frame, set_timeout};
use leptos::task::spawn_local;

/// Runs after a time.
pub fn after(milliseconds: u64, action: impl FnOnce() + 'static) {
    set_timeout(Box::new(action) as Box<dyn FnOnce()>, Duration::from_millis(milliseconds));
}

/// Waits for a time.
pub async fn sleep(milliseconds: u64) {
    let mut start = |wake: js_sys::Function, _| after(milliseconds, move || drop(wake.call0(&wake)));
    let _ = wasm_bindgen_futures::JsFuture::from(js_sys::Promise::new(&mut start)).await;
}

/// Runs once the signals that were just set have reached the DOM.
pub fn after_render(action: impl FnOnce() + 'static) {
    // Their effects wait in the same queue as this task, and were woken before it.
    spawn_local(async move { action() });
}

/// Runs once the next frame is painted. A hidden page paints none, and waits a moment instead.
pub fn after_frame(action: impl FnOnce() + 'static) {
    let action = Rc::new(Cell::new(Some(Box::new(action) as Box<dyn FnOnce()>)));
    let run_once = move || {
        if let Some(action) = action.take() {
            action();
        }
    };
    after(200, run_once.clone());
    request_animation_frame(move || after(0, run_once));
}
