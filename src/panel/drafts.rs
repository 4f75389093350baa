//! Keeps a form's draft in storage until its answers are delivered.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use askpanel_core::AskSet;
use askpanel_core::internal::{Form, draft};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::{document, window};

use crate::browser::storage;

/// Writing waits for a pause in typing, as a large form's draft takes milliseconds.
const PAUSE_MS: u32 = 250;

pub(super) struct Drafts {
    slot: Rc<Slot>,
    pause: Cell<Option<Timeout>>,
    _on_leaving: [EventListener; 2],
}

struct Slot {
    key: String,
    form: Rc<RefCell<Form>>,
    is_stale: Cell<bool>,
}

impl Drafts {
    /// Erases every expired draft, and restores this round's into the form.
    pub(super) fn open(scope: &str, set: &AskSet, form: Rc<RefCell<Form>>) -> Self {
        for key in storage::keys().iter().filter(|key| key.starts_with(draft::KEY_PREFIX)) {
            if storage::get(key).is_some_and(|stored| draft::is_expired(&stored, Date::now())) {
                storage::set(key, None);
            }
        }
        let key = draft::key(scope, set);
        if let Some(stored) = storage::get(&key) {
            draft::restore(&mut form.borrow_mut(), &stored);
        }
        let slot = Rc::new(Slot { key, form, is_stale: Cell::new(false) });
        let flush_on = |target: &web_sys::EventTarget, event: &'static str| {
            let slot = slot.clone();
            EventListener::new(target, event, move |_| slot.flush())
        };
        let _on_leaving = [flush_on(&window(), "pagehide"), flush_on(&document(), "visibilitychange")];
        Self { slot, pause: Cell::new(None), _on_leaving }
    }

    pub(super) fn save_soon(&self) {
        self.slot.is_stale.set(true);
        let slot = self.slot.clone();
        self.pause.set(Some(Timeout::new(PAUSE_MS, move || slot.flush())));
    }

    pub(super) fn erase(&self) {
        self.slot.is_stale.set(false);
        storage::set(&self.slot.key, None);
    }
}

impl Slot {
    fn flush(&self) {
        if self.is_stale.replace(false) {
            storage::set(&self.key, draft::write(&self.form.borrow(), Date::now()).as_deref());
        }
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        self.slot.flush();
    }
}
