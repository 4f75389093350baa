//! Rendering without a browser's help.
//!
//! A server cannot ask for the person's time zone or number format, and hydration must build what the
//! server built. So both go without, and a panel builds its content again once it is hydrated.

use leptos::prelude::*;

/// In context around a panel that is rendered on a server, or hydrated.
#[derive(Clone, Copy)]
pub(crate) struct Prerender {
    is_over: StoredValue<bool>,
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
            .then(|| Self { is_over: StoredValue::new(false) })
            .inspect(|prerender| provide_context(*prerender))
    }

    pub(crate) fn end(self) {
        self.is_over.set_value(true);
    }
}

/// In context around the first screen of the page, which takes input and is replaced, not hydrated.
#[derive(Clone, Copy)]
pub(crate) struct FirstScreen;

pub(crate) fn is_first_screen() -> bool {
    cfg!(feature = "first-screen") && use_context::<FirstScreen>().is_some()
}

/// Whether this is a Leptos server's render, or its hydration.
pub(crate) fn is_active() -> bool {
    use_context::<Prerender>().is_some_and(|prerender| !prerender.is_over.get_value())
}

/// Runs `ask` if the browser may be asked yet.
pub(crate) fn in_browser<T>(ask: impl FnOnce() -> T) -> Option<T> {
    (!is_active() && !is_first_screen()).then(ask)
}
