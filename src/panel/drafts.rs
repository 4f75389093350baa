//! Keeps a form's draft in storage until its answers are delivered.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use askpanel_core::AskSet;
use askpanel_core::internal::{Form, draft};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::{document, window};

use crate::browser::storage::Area::{Local, Session};

/// Writing waits for a pause in typing, as a large form's draft takes milliseconds.
const PAUSE_MS: u32 = 250;

/// A place for drafts.
pub trait DraftStore {
    /// The draft under a key.
    fn load(&self, key: &str) -> Option<String>;
    /// Stores a draft, or with `None` erases it.
    fn save(&self, key: &str, draft: Option<&str>);
}

pub(super) struct Drafts {
    slot: Rc<Slot>,
    pause: Cell<Option<Timeout>>,
    _on_leaving: [EventListener; 2],
}

struct Slot {
    key: String,
    form: Rc<RefCell<Form>>,
    second_store: Option<Rc<dyn DraftStore>>,
    /// The form as it was last restored or saved, to tell our changes from another tab's.
    base: Cell<Option<String>>,
    is_stale: Cell<bool>,
}

impl Drafts {
    /// Erases every expired draft, and restores this round's into the form.
    pub(super) fn open(
        scope: &str,
        set: &AskSet,
        form: Rc<RefCell<Form>>,
        second_store: Option<Rc<dyn DraftStore>>,
    ) -> Self {
        for key in Local.keys().iter().filter(|key| key.starts_with(draft::KEY_PREFIX)) {
            if Local.get(key).is_some_and(|stored| draft::is_expired(&stored, Date::now())) {
                Local.set(key, None);
            }
        }
        let key = draft::key(scope, set);
        let stored =
            Session.get(&key).or_else(|| Local.get(&key)).or_else(|| second_store.as_ref()?.load(&key));
        if let Some(stored) = stored.filter(|stored| !draft::is_expired(stored, Date::now())) {
            draft::restore(&mut form.borrow_mut(), &stored);
        }
        let base = Cell::new(draft::write(&form.borrow(), Date::now()));
        let slot = Rc::new(Slot { key, form, second_store, base, is_stale: Cell::new(false) });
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

    pub(super) fn save(&self) {
        self.slot.flush();
    }

    /// Keeps the draft for a reload of this tab, and from any other page.
    pub(super) fn confine_to_tab(&self) {
        let draft = draft::write(&self.slot.form.borrow(), Date::now());
        self.erase();
        Session.set(&self.slot.key, draft.as_deref());
    }

    pub(super) fn erase(&self) {
        self.slot.write(None);
    }
}

impl Slot {
    fn flush(&self) {
        if self.is_stale.get() {
            let ours = draft::write(&self.form.borrow(), Date::now());
            let versions = [&self.base.replace(ours.clone()), &ours, &Local.get(&self.key)];
            self.write(draft::merge(versions.map(Option::as_deref), Date::now()).as_deref());
        }
    }

    fn write(&self, draft: Option<&str>) {
        self.is_stale.set(false);
        Session.set(&self.key, None);
        Local.set(&self.key, draft);
        if let Some(store) = &self.second_store {
            store.save(&self.key, draft);
        }
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        self.save();
    }
}
