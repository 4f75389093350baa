//! Rendering without a browser's help.
//!
//! A server cannot ask for the person's time zone or number format, and hydration must build what the
//! server built. So both go without, and a panel builds its content again once it is hydrated.

use leptos::prelude::*;

/// In context around a panel that is rendered on a server, or hydrated.
#[derive(Clone, Copy)]
pub struct Prerender {
    is_over: StoredValue<bool>,
}

impl Prerender {
    /// Puts itself in context.
    pub fn begin() -> Self {
        let prerender = Self { is_over: StoredValue::new(false) };
        provide_context(prerender);
        prerender
    }

    /// Says that hydration is over, so that the browser may be asked.
    pub fn end(self) {
        self.is_over.set_value(true);
    }
}

/// In context around the first screen of the page, which takes input and is replaced, not hydrated.
#[derive(Clone, Copy)]
pub struct FirstScreen;

/// Whether that is what is being rendered.
pub fn is_first_screen() -> bool {
    use_context::<FirstScreen>().is_some()
}

/// Whether this is a Leptos server's render, or its hydration.
pub fn is_active() -> bool {
    use_context::<Prerender>().is_some_and(|prerender| !prerender.is_over.get_value())
}

/// Runs `ask` if the browser may be asked yet.
pub(crate) fn in_browser<T>(ask: impl FnOnce() -> T) -> Option<T> {
    (!is_active() && !is_first_screen()).then(ask)
}
