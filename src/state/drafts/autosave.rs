//! Has a form's edits saved until its answers are delivered, and keeps other tabs up to date with them.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use askpanel_core::draft;
use askpanel_core::form::AskId;
use askpanel_core::round::{Delivery, RoundSnapshot};
use askpanel_core::strings::Text;
use askpanel_ui::browser::storage::Area::{Local, Session};
use askpanel_ui::browser::timer;
use gloo_events::EventListener;
use js_sys::Date;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use super::browser_store::BrowserStore;
use super::encrypted_storage::EncryptedStorage;
use super::tabs::{TabMessage, Tabs};
use super::{DraftContext, DraftStatus, DraftStore, Drafts, Opened, migrations};
use crate::host::Host;
use crate::state::Round;

/// From an edit to its save. Later edits go with it, and do not put it off.
const SAVE_AFTER_MS: u64 = 250;

struct Autosave {
    is_on_server: bool,
    saver: Rc<Saver>,
    context: DraftContext,
    tabs: Tabs,
    _on_leaving: [EventListener; 2],
}

struct Saver {
    store: Rc<dyn DraftStore>,
    status: ArcRwSignal<DraftStatus>,
    /// The asks that were edited here since the last save. Only these are saved, as the rest may be another tab's.
    edited: RefCell<Vec<AskId>>,
    /// Those of the last save, which another tab may not have yet.
    saved: RefCell<Vec<AskId>>,
}

/// See [`OpenDrafts`](super::OpenDrafts).
pub(crate) fn open(round: Round, scope: &str, host: Rc<dyn Host>) -> Opened {
    let state = round.state();
    let migrated = migrations::move_former_draft(&state, scope, host.as_ref());
    let storage = Rc::new(EncryptedStorage::new(
        draft::key(scope, &state.request.set),
        scope,
        state.request.set.clone(),
    ));
    let context = DraftContext { storage: storage.clone(), form: state.form.clone(), host };
    let server = state.options.snapshot.as_ref().zip(state.parts.server_store);
    let store = match server {
        Some((snapshot, server_store)) => server_store(context.clone(), snapshot.entries.clone()),
        None => Rc::new(BrowserStore::new(context.clone(), !state.options.is_in_chat)),
    };
    let restored = store.restore();
    if server.is_some_and(|(snapshot, _)| snapshot.is_resumed) && !restored.is_empty() {
        state.draft_status.set(DraftStatus::Resumed);
    }
    let status = state.draft_status.clone();
    let saver = Rc::new(Saver { store, status, edited: RefCell::default(), saved: RefCell::default() });
    let save_on = |target: &web_sys::EventTarget, event: &'static str| {
        let saver = saver.clone();
        EventListener::new(target, event, move |_| saver.save())
    };
    let _on_leaving = [save_on(&window(), "pagehide"), save_on(&document(), "visibilitychange")];
    let drafts = Rc::new_cyclic(|own: &Weak<Autosave>| {
        let own = own.clone();
        let tabs = Tabs::join(storage, move |message| {
            own.upgrade().into_iter().for_each(|own| own.on_tab_message(round, &message))
        });
        Autosave { is_on_server: server.is_some(), saver, context, tabs, _on_leaving }
    });
    Opened { drafts, restored, migrated }
}

impl Autosave {
    fn on_tab_message(&self, round: Round, message: &TabMessage) {
        let Some(state) = round.try_state() else { return };
        let phase = state.phase.get_untracked();
        match message {
            TabMessage::Joined => {
                self.share(&[&self.saver.saved.borrow()[..], &self.saver.edited.borrow()[..]].concat())
            }
            TabMessage::Entered(entries) if !phase.is_delivered() => {
                let changed = draft::follow(&mut state.form.write_value(), entries);
                self.forget_edits(&changed);
                state.take_edits_from_elsewhere(&changed);
            }
            TabMessage::Delivered(answers) if !phase.is_sending() => state.show_ending(match answers {
                Value::Null => Delivery::Closed(Text::AlreadyAnswered.into()),
                answers => Delivery::Answered(answers.clone()),
            }),
            TabMessage::Entered(_) | TabMessage::Delivered(_) => {}
        }
    }

    fn share(&self, changed: &[AskId]) {
        self.tabs.tell(TabMessage::Entered(draft::entries(&self.context.form.read_value(), changed)));
    }

    /// For asks that another tab has edited since, and will save.
    fn forget_edits(&self, changed: &[AskId]) {
        for own in [&self.saver.edited, &self.saver.saved] {
            own.borrow_mut().retain(|id| !changed.contains(id));
        }
    }
}

impl Drafts for Autosave {
    fn note_edits(&self, changed: &[AskId]) {
        self.share(changed);
        if self.saver.edited.borrow().is_empty() {
            let saver = Rc::downgrade(&self.saver);
            timer::after(SAVE_AFTER_MS, move || saver.upgrade().iter().for_each(|saver| saver.save()));
        }
        self.forget_edits(changed);
        self.saver.edited.borrow_mut().extend_from_slice(changed);
    }

    fn follow(&self, snapshot: &RoundSnapshot) -> Vec<AskId> {
        if self.is_on_server {
            self.save();
        }
        match self.saver.store.newer_in(snapshot) {
            entries if entries.as_object().is_none_or(|entries| entries.is_empty()) => Vec::new(),
            entries => draft::follow(&mut self.context.form.write_value(), &entries),
        }
    }

    fn restore_from(&self, snapshot: &RoundSnapshot) {
        if self.is_on_server {
            draft::follow(&mut self.context.form.write_value(), &snapshot.entries);
        }
    }

    fn tell_tabs_of_delivery(&self, answers: Value) {
        self.tabs.tell(TabMessage::Delivered(answers));
    }

    fn save(&self) {
        self.saver.save();
    }

    fn confine_to_tab(&self) {
        self.erase();
        self.copy_to_tab();
    }

    fn copy_to_tab(&self) {
        self.save();
        self.saver.store.stop();
        let keep = |draft: &str| self.context.storage.set(Session, draft);
        if let Some(draft) =
            draft::write(&self.context.form.read_value(), Date::now()).filter(|draft| !keep(draft))
        {
            draft::without_files(&draft).as_deref().map(keep);
        }
    }

    fn has_unconfirmed_attempt(&self) -> bool {
        Local.get(&draft::unconfirmed_key(&self.context.storage.key)).is_some()
    }

    fn set_unconfirmed(&self, is_unconfirmed: bool) {
        let key = draft::unconfirmed_key(&self.context.storage.key);
        if is_unconfirmed {
            _ = Local.set(&key, &draft::unconfirmed_mark(Date::now()))
        } else {
            Local.remove(&key)
        }
    }

    fn erase(&self) {
        self.set_unconfirmed(false);
        self.saver.edited.take();
        self.saver.saved.take();
        self.saver.store.erase();
    }
}

impl Saver {
    fn save(&self) {
        let edited = self.edited.take();
        if edited.is_empty() && !self.store.is_behind() {
            return;
        }
        let (saving, status) = (self.store.clone().save(&edited), self.status.clone());
        self.saved.replace(edited);
        spawn_local(async move {
            let risk = saving.await.err();
            if risk.is_some()
                || matches!(status.get_untracked(), DraftStatus::Unsaved | DraftStatus::FilesUnsaved)
            {
                status.set(risk.unwrap_or_default());
            }
        });
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.save();
    }
}
