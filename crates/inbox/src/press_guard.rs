//! Keeps a press that was meant for one round from landing on the next.

use askpanel_ui::browser::timer;
use askpanel_ui::effect;
use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

/// Longer than it takes to see that the page has changed.
pub(crate) const QUIET_MS: u64 = 700;

#[derive(Clone, Copy)]
pub(crate) struct PressGuard {
    is_up: RwSignal<bool>,
    /// Tells the timer of the last press from earlier ones.
    presses: StoredValue<usize>,
}

impl PressGuard {
    /// `may_pass` tells the keys that are not for the round.
    pub(crate) fn new(may_pass: fn(&KeyboardEvent) -> bool) -> Self {
        let guard = Self { is_up: RwSignal::new(false), presses: StoredValue::new(0) };
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        effect(move || {
            ["pointerdown", "keydown"].map(|name| {
                EventListener::new_with_options(&window(), name, options, move |event| {
                    let key = event.dyn_ref::<KeyboardEvent>();
                    if !guard.is_up.get_untracked() || key.is_some_and(may_pass) {
                        return;
                    }
                    // A round hears the keys that are pressed while nothing has focus.
                    key.inspect(|key| key.stop_propagation());
                    guard.raise();
                })
            })
        });
        guard
    }

    /// It stays up until the presses have stopped.
    pub(crate) fn raise(self) {
        *self.presses.write_value() += 1;
        let presses = self.presses.get_value();
        self.is_up.set(true);
        timer::after(QUIET_MS, move || {
            if self.presses.try_get_value() == Some(presses) {
                self.lower();
            }
        });
    }

    pub(crate) fn lower(self) {
        self.is_up.set(false);
    }

    pub(crate) fn is_up(self) -> bool {
        self.is_up.get()
    }
}
