//! Keeps a form's draft in storage until its answers are delivered, and other tabs up to date with it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use askpanel_core::internal::{AskId, Form, draft};
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Date;
use leptos::prelude::*;

use super::tabs::{TabMessage, Tabs};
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
    pub(super) key: String,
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

/// Erases every expired draft, and returns the one under a key.
pub(super) fn find_in_browser(key: &str) -> Option<String> {
    let is_expired = |draft: &str| draft::is_expired(draft, Date::now());
    for (key, _) in local_drafts().iter().filter(|(_, draft)| is_expired(draft)) {
        Local.remove(key);
    }
    Session.get(key).or_else(|| Local.get(key)).filter(|found| !is_expired(found))
}

/// The same for a draft that moves to another key.
pub(super) fn take_from_browser(key: &str) -> Option<String> {
    find_in_browser(key).inspect(|_| [Local, Session].into_iter().for_each(|area| area.remove(key)))
}

fn local_drafts() -> Vec<(String, String)> {
    let keys = Local.keys().into_iter().filter(|key| key.starts_with(draft::KEY_PREFIX));
    keys.filter_map(|key| Local.get(&key).map(|draft| (key, draft))).collect()
}

/// Stores a draft, if need be in place of the oldest others. They stay if that would not help.
fn store_locally(key: &str, ours: &str) -> bool {
    if Local.set(key, ours) {
        return true;
    }
    let (mut others, mut evicted) = (local_drafts(), Vec::new());
    let age = |(_, other): &(String, String)| draft::saved_at(other).unwrap_or_default() as u64;
    while let Some(oldest) = (0..others.len()).min_by_key(|at| age(&others[*at])) {
        Local.remove(&others[oldest].0);
        evicted.push(others.swap_remove(oldest));
        if Local.set(key, ours) {
            return true;
        }
    }
    for (key, other) in evicted {
        Local.set(&key, &other);
    }
    false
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
            Session.set(&self.stored.place.key, &draft);
        }
    }

    /// Whether an attempt from any tab, or from before a reload, has had no definite reply.
    pub(super) fn has_doubt(&self) -> bool {
        Local.get(&draft::doubt_key(&self.stored.place.key)).is_some()
    }

    pub(super) fn set_doubt(&self, is_in_doubt: bool) {
        let key = draft::doubt_key(&self.stored.place.key);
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
        let (DraftPlace { key, form, .. }, edited) = (&self.place, self.edited.take());
        if edited.is_empty() {
            return;
        }
        // A draft that was confined to this tab has to be written whole.
        let shared = Local.get(key).filter(|_| Session.get(key).is_none());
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
        let DraftPlace { key, host, status, expects_storage, .. } = &self.place;
        Session.remove(key);
        let is_with_host = host.save_draft(key, draft);
        let Some(draft) = draft else { return Local.remove(key) };
        let keep = |draft: String| host.save_draft(key, Some(&draft)) | store_locally(key, &draft);
        // Files can be attached again, so no other round's draft makes way for them.
        let is_kept =
            (if has_files { Local.set(key, draft) } else { store_locally(key, draft) }) || is_with_host;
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
