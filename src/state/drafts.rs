//! Keeps a form's draft in storage until its answers are delivered, and other tabs up to date with it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use askpanel_core::internal::{AskId, Form, draft};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::*;

use super::tabs::{TabMessage, Tabs};
use super::vault::Vault;
use crate::browser::storage::Area::{Local, Session};
use crate::host::Host;

/// Writing waits for a pause in typing, as a large form's draft takes milliseconds.
const PAUSE_MS: u32 = 250;

/// What the person should know of their draft.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum DraftStatus {
    #[default]
    Nothing,
    /// The form holds what they entered in an earlier round.
    Resumed,
    /// A reload would lose what they have entered.
    Unsaved,
    /// It would lose their attachments, and nothing else.
    FilesUnsaved,
}

/// Where a round's draft is kept, and who shares it.
pub(super) struct DraftPlace {
    pub(super) vault: Rc<Vault>,
    pub(super) form: ArcStoredValue<Form>,
    pub(super) host: Rc<dyn Host>,
    pub(super) tabs: Tabs,
    pub(super) status: ArcRwSignal<DraftStatus>,
    /// A chat's frame seldom has storage, and is not reloaded by the person.
    pub(super) expects_storage: bool,
}

pub(super) struct Drafts {
    stored: Rc<StoredDraft>,
    pause: Cell<Option<Timeout>>,
    _on_leaving: [EventListener; 2],
}

struct StoredDraft {
    place: DraftPlace,
    /// The asks that were edited here since the last write. Only these are written, as the rest may be another tab's.
    edited: RefCell<Vec<AskId>>,
    /// Those of the last write, which another tab's storage may not have yet.
    written: RefCell<Vec<AskId>>,
}

impl Drafts {
    pub(super) fn new(place: DraftPlace) -> Self {
        let stored = Rc::new(StoredDraft { place, edited: RefCell::default(), written: RefCell::default() });
        let flush_on = |target: &web_sys::EventTarget, event: &'static str| {
            let stored = stored.clone();
            EventListener::new(target, event, move |_| stored.flush())
        };
        let _on_leaving = [flush_on(&window(), "pagehide"), flush_on(&document(), "visibilitychange")];
        Self { stored, pause: Cell::new(None), _on_leaving }
    }

    pub(super) fn tabs(&self) -> &Tabs {
        &self.stored.place.tabs
    }

    /// Tells other tabs of edits at once, and writes them soon.
    pub(super) fn note_edits(&self, changed: &[AskId]) {
        self.stored.share(changed);
        self.forget_edits(changed);
        self.stored.edited.borrow_mut().extend_from_slice(changed);
        let stored = self.stored.clone();
        self.pause.set(Some(Timeout::new(PAUSE_MS, move || stored.flush())));
    }

    /// Tells other tabs of the latest edits again.
    pub(super) fn repeat_edits(&self) {
        self.stored.share(&[&self.stored.written.borrow()[..], &self.stored.edited.borrow()[..]].concat());
    }

    /// For asks that another tab has edited since, and will write.
    pub(super) fn forget_edits(&self, changed: &[AskId]) {
        for own in [&self.stored.edited, &self.stored.written] {
            own.borrow_mut().retain(|id| !changed.contains(id));
        }
    }

    pub(super) fn save(&self) {
        self.stored.flush();
    }

    /// Keeps the draft for a reload of this tab, and from any other page.
    pub(super) fn confine_to_tab(&self) {
        self.erase();
        self.copy_to_tab();
    }

    /// Gives this tab a copy of the draft, which it finds first after a reload.
    pub(super) fn copy_to_tab(&self) {
        self.save();
        if let Some(draft) = draft::write(&self.stored.place.form.read_value(), Date::now()) {
            self.stored.place.vault.set(Session, &draft);
        }
    }

    /// Whether an attempt from any tab, or from before a reload, has had no definite reply.
    pub(super) fn has_doubt(&self) -> bool {
        Local.get(&draft::doubt_key(&self.stored.place.vault.key)).is_some()
    }

    pub(super) fn set_doubt(&self, is_in_doubt: bool) {
        let key = draft::doubt_key(&self.stored.place.vault.key);
        if is_in_doubt { _ = Local.set(&key, &draft::doubt(Date::now())) } else { Local.remove(&key) }
    }

    pub(super) fn erase(&self) {
        self.set_doubt(false);
        self.stored.edited.take();
        self.stored.written.take();
        self.stored.write(None, false);
    }
}

impl StoredDraft {
    fn share(&self, changed: &[AskId]) {
        self.place.tabs.tell(TabMessage::Entered(draft::entries(&self.place.form.read_value(), changed)));
    }

    fn flush(&self) {
        let (DraftPlace { vault, form, .. }, edited) = (&self.place, self.edited.take());
        if edited.is_empty() {
            return;
        }
        // A draft that was confined to this tab has to be written whole.
        let shared = vault.get(Local).filter(|_| Session.get(&vault.key).is_none());
        // The stored draft may have had no room for these.
        let with_files = form.read_value().with_files();
        let updated = draft::update(
            shared.as_deref(),
            &form.read_value(),
            &[&edited[..], &with_files].concat(),
            Date::now(),
        );
        self.write(updated.as_deref(), !with_files.is_empty());
        self.written.replace(edited);
    }

    fn write(&self, draft: Option<&str>, has_files: bool) {
        let DraftPlace { vault, host, status, expects_storage, .. } = &self.place;
        let key = &vault.key;
        Session.remove(key);
        let is_with_host = host.save_draft(key, draft);
        let Some(draft) = draft else { return Local.remove(key) };
        let keep = |draft: String| host.save_draft(key, Some(&draft)) | vault.make_room_for(&draft);
        // Files can be attached again, so no other round's draft makes way for them.
        let is_kept =
            (if has_files { vault.set(Local, draft) } else { vault.make_room_for(draft) }) || is_with_host;
        let risk = match is_kept {
            true => None,
            false if has_files && draft::without_files(draft).is_some_and(keep) => {
                Some(DraftStatus::FilesUnsaved)
            }
            false => (*expects_storage || Local.is_available()).then_some(DraftStatus::Unsaved),
        };
        let was_at_risk = matches!(status.get_untracked(), DraftStatus::Unsaved | DraftStatus::FilesUnsaved);
        if risk.is_some() || was_at_risk {
            status.set(risk.unwrap_or_default());
        }
    }
}

#[cfg(feature = "drafts")]
impl Drop for Drafts {
    fn drop(&mut self) {
        self.save();
    }
}
