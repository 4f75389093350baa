//! Rendering without a browser's help.
//!
//! A server cannot ask for the person's time zone or number format, and hydration must build what the
//! server built. So both go without, and a panel that missed something is rebuilt once it is hydrated.

use leptos::prelude::*;

/// In context around a panel that is rendered on a server, or hydrated.
#[derive(Clone, Copy)]
pub(crate) struct Prerender {
    is_over: RwSignal<bool>,
    missed_browser: StoredValue<bool>,
}

#[cfg(feature = "component")]
impl Prerender {
    /// Puts itself in context. `None` if the panel is being rendered in the browser from the start.
    pub(crate) fn begin() -> Option<Self> {
        #[cfg(feature = "hydrate")]
        let is_hydrating = Owner::current_shared_context().is_some_and(|shared| shared.during_hydration());
        #[cfg(not(feature = "hydrate"))]
        let is_hydrating = false;
        (cfg!(feature = "ssr") || is_hydrating)
            .then(|| Self { is_over: RwSignal::new(false), missed_browser: StoredValue::new(false) })
            .inspect(|prerender| provide_context(*prerender))
    }

    /// Returns whether a view had to go without something that only the browser knows.
    pub(crate) fn end(self) -> bool {
        self.is_over.set(true);
        self.missed_browser.get_value()
    }
}

/// Whether this is the server's render, or its hydration. Reactive.
pub(crate) fn is_active() -> bool {
    use_context::<Prerender>().is_some_and(|prerender| !prerender.is_over.get())
}

/// Runs `ask` if the browser may be asked yet.
pub(crate) fn in_browser<T>(ask: impl FnOnce() -> T) -> Option<T> {
    match use_context::<Prerender>().filter(|prerender| !prerender.is_over.get_untracked()) {
        Some(prerender) => {
            prerender.missed_browser.set_value(true);
            None
        }
        None => Some(ask()),
    }
}

/// A number that no other panel in the document has, and that is the same on the server and in the browser.
pub(crate) fn unique_number() -> usize {
    use std::sync::atomic::{AtomicUsize, Ordering};
    static NEXT: AtomicUsize = AtomicUsize::new(0);

    #[cfg(any(feature = "ssr", feature = "hydrate"))]
    if let Some(shared) = Owner::current_shared_context() {
        return shared.next_id().into_inner();
    }
    NEXT.fetch_add(1, Ordering::Relaxed)
}
