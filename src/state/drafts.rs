//! Has a form's edits saved until its answers are delivered, and keeps other tabs up to date with them.

use std::cell::RefCell;
use std::rc::Rc;

use askpanel_core::internal::{AskId, Standing, draft};
use gloo_events::EventListener;
use js_sys::Date;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::keeper::{DraftStatus, Keeper, Place};
use super::tabs::{TabMessage, Tabs};
use crate::browser::storage::Area::{Local, Session};
use crate::browser::timer;

/// From an edit to its save. Later edits go with it, and do not put it off.
const SAVE_AFTER_MS: u64 = 250;

pub(super) struct Drafts {
    saver: Rc<Saver>,
    place: Place,
    pub(super) tabs: Tabs,
    _on_leaving: [EventListener; 2],
}

struct Saver {
    keeper: Rc<dyn Keeper>,
    status: ArcRwSignal<DraftStatus>,
    /// The asks that were edited here since the last save. Only these are saved, as the rest may be another tab's.
    edited: RefCell<Vec<AskId>>,
    /// Those of the last save, which another tab may not have yet.
    saved: RefCell<Vec<AskId>>,
}

impl Drafts {
    pub(super) fn new(
        place: Place,
        keeper: Rc<dyn Keeper>,
        tabs: Tabs,
        status: ArcRwSignal<DraftStatus>,
    ) -> Self {
        let saver = Rc::new(Saver { keeper, status, edited: RefCell::default(), saved: RefCell::default() });
        let save_on = |target: &web_sys::EventTarget, event: &'static str| {
            let saver = saver.clone();
            EventListener::new(target, event, move |_| saver.save())
        };
        let _on_leaving = [save_on(&window(), "pagehide"), save_on(&document(), "visibilitychange")];
        Self { saver, place, tabs, _on_leaving }
    }

    /// Tells other tabs of edits at once, and saves them soon.
    pub(super) fn note_edits(&self, changed: &[AskId]) {
        self.share(changed);
        if self.saver.edited.borrow().is_empty() {
            let saver = Rc::downgrade(&self.saver);
            timer::after(SAVE_AFTER_MS, move || saver.upgrade().iter().for_each(|saver| saver.save()));
        }
        self.forget_edits(changed);
        self.saver.edited.borrow_mut().extend_from_slice(changed);
    }

    fn share(&self, changed: &[AskId]) {
        self.tabs.tell(TabMessage::Entered(draft::entries(&self.place.form.read_value(), changed)));
    }

    /// Tells other tabs of the latest edits again.
    pub(super) fn repeat_edits(&self) {
        self.share(&[&self.saver.saved.borrow()[..], &self.saver.edited.borrow()[..]].concat());
    }

    /// For asks that another tab has edited since, and will save.
    pub(super) fn forget_edits(&self, changed: &[AskId]) {
        for own in [&self.saver.edited, &self.saver.saved] {
            own.borrow_mut().retain(|id| !changed.contains(id));
        }
    }

    /// Enters what was entered on other devices, and returns the asks that changed.
    pub(super) fn follow(&self, standing: &Standing) -> Vec<AskId> {
        self.save();
        match self.saver.keeper.newer_in(standing) {
            entries if entries.as_object().is_none_or(|entries| entries.is_empty()) => Vec::new(),
            entries => draft::follow(&mut self.place.form.write_value(), &entries),
        }
    }

    pub(super) fn save(&self) {
        self.saver.save();
    }

    /// Keeps the draft for a reload of this tab, and from any other page.
    pub(super) fn confine_to_tab(&self) {
        self.erase();
        self.copy_to_tab();
    }

    /// Gives this tab a copy of the draft, which it finds first after a reload.
    pub(super) fn copy_to_tab(&self) {
        self.save();
        self.saver.keeper.stop();
        let keep = |draft: &str| self.place.vault.set(Session, draft);
        if let Some(draft) =
            draft::write(&self.place.form.read_value(), Date::now()).filter(|draft| !keep(draft))
        {
            draft::without_files(&draft).as_deref().map(keep);
        }
    }

    /// Whether an attempt from any tab, or from before a reload, has had no definite reply.
    pub(super) fn has_doubt(&self) -> bool {
        Local.get(&draft::doubt_key(&self.place.vault.key)).is_some()
    }

    pub(super) fn set_doubt(&self, is_in_doubt: bool) {
        let key = draft::doubt_key(&self.place.vault.key);
        if is_in_doubt { _ = Local.set(&key, &draft::doubt(Date::now())) } else { Local.remove(&key) }
    }

    pub(super) fn erase(&self) {
        self.set_doubt(false);
        self.saver.edited.take();
        self.saver.saved.take();
        self.saver.keeper.erase();
    }
}

impl Saver {
    fn save(&self) {
        let edited = self.edited.take();
        if edited.is_empty() && !self.keeper.is_behind() {
            return;
        }
        let (saving, status) = (self.keeper.clone().save(&edited), self.status.clone());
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

#[cfg(feature = "drafts")]
impl Drop for Drafts {
    fn drop(&mut self) {
        self.save();
    }
}
