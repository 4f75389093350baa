//! Keeps a form's draft in storage until its answers are delivered.

use std::cell::Cell;
use std::rc::Rc;

use askpanel_core::internal::{AskId, Form, draft};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::*;

use crate::browser::storage::Area::{Local, Session};
use crate::host::Host;

/// Writing waits for a pause in typing, as a large form's draft takes milliseconds.
const PAUSE_MS: u32 = 250;

pub(super) struct Drafts {
    stored: Rc<StoredDraft>,
    pause: Cell<Option<Timeout>>,
    _on_leaving: [EventListener; 2],
}

struct StoredDraft {
    key: String,
    form: ArcStoredValue<Form>,
    host: Rc<dyn Host>,
    /// The form as it was last restored or saved, to tell our changes from another tab's.
    base: Cell<Option<String>>,
    is_stale: Cell<bool>,
}

impl Drafts {
    /// Erases every expired draft, and restores this round's into the form. Also returns the asks that it fills.
    pub(super) fn open(scope: &str, form: ArcStoredValue<Form>, host: Rc<dyn Host>) -> (Self, Vec<AskId>) {
        for key in Local.keys().iter().filter(|key| key.starts_with(draft::KEY_PREFIX)) {
            if Local.get(key).is_some_and(|stored| draft::is_expired(&stored, Date::now())) {
                Local.set(key, None);
            }
        }
        let key = draft::key(scope, form.read_value().set());
        let found = Session.get(&key).or_else(|| Local.get(&key)).or_else(|| host.load_draft(&key));
        let restored = found
            .filter(|found| !draft::is_expired(found, Date::now()))
            .map(|found| draft::restore(&mut form.write_value(), &found))
            .unwrap_or_default();
        let base = Cell::new(draft::write(&form.read_value(), Date::now()));
        let stored = Rc::new(StoredDraft { key, form, host, base, is_stale: Cell::new(false) });
        let flush_on = |target: &web_sys::EventTarget, event: &'static str| {
            let stored = stored.clone();
            EventListener::new(target, event, move |_| stored.flush())
        };
        let _on_leaving = [flush_on(&window(), "pagehide"), flush_on(&document(), "visibilitychange")];
        (Self { stored, pause: Cell::new(None), _on_leaving }, restored)
    }

    pub(super) fn save_soon(&self) {
        self.stored.is_stale.set(true);
        let stored = self.stored.clone();
        self.pause.set(Some(Timeout::new(PAUSE_MS, move || stored.flush())));
    }

    pub(super) fn save(&self) {
        self.stored.flush();
    }

    /// Keeps the draft for a reload of this tab, and from any other page.
    pub(super) fn confine_to_tab(&self) {
        let draft = draft::write(&self.stored.form.read_value(), Date::now());
        self.erase();
        Session.set(&self.stored.key, draft.as_deref());
    }

    pub(super) fn erase(&self) {
        self.stored.write(None);
    }
}

impl StoredDraft {
    fn flush(&self) {
        if self.is_stale.get() {
            let ours = draft::write(&self.form.read_value(), Date::now());
            let (base, stored) = (self.base.replace(ours.clone()), Local.get(&self.key));
            let versions =
                draft::Versions { base: base.as_deref(), ours: ours.as_deref(), stored: stored.as_deref() };
            self.write(draft::merge(versions, Date::now()).as_deref());
        }
    }

    fn write(&self, draft: Option<&str>) {
        self.is_stale.set(false);
        Session.set(&self.key, None);
        Local.set(&self.key, draft);
        self.host.save_draft(&self.key, draft);
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        self.save();
    }
}
