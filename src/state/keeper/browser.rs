//! A draft in the browser's storage, and with a host that offers a place for it.

use std::cell::Cell;
use std::rc::Rc;

use askpanel_core::internal::{AskId, draft};
use js_sys::Date;
use leptos::prelude::*;

use super::{DraftStatus, Keeper, Place};
use crate::browser::storage::Area::{Local, Session};
use crate::host::{Later, at_once};

pub(in crate::state) struct BrowserKeeper {
    place: Place,
    /// A chat's frame seldom has storage, and is not reloaded by the person.
    expects_storage: bool,
    /// The files that are attached now did not fit, and typing must not wait for another try.
    has_no_room: Cell<bool>,
}

impl BrowserKeeper {
    pub(in crate::state) fn new(place: Place, expects_storage: bool) -> Self {
        Self { place, expects_storage, has_no_room: Cell::new(false) }
    }

    fn write(&self, changed: &[AskId]) -> Result<(), DraftStatus> {
        let Place { vault, form, host } = &self.place;
        // A draft that was confined to this tab has to be written whole.
        let shared = vault.get(Local).filter(|_| Session.get(&vault.key).is_none());
        let with_files = form.read_value().with_files();
        let has_no_room = self.has_no_room.take()
            && !with_files.is_empty()
            && !with_files.iter().any(|id| changed.contains(id));
        // The stored draft may have had no room for them.
        let written = [changed, if has_no_room { &[] } else { &with_files }].concat();
        let Some(draft) = draft::update(shared.as_deref(), &form.read_value(), &written, Date::now()) else {
            self.erase();
            return Ok(());
        };
        Session.remove(&vault.key);
        let keep = |draft: String| host.save_draft(&vault.key, Some(&draft)) | vault.make_room_for(&draft);
        let lost =
            if self.expects_storage || Local.is_available() { Err(DraftStatus::Unsaved) } else { Ok(()) };
        if with_files.is_empty() {
            return if keep(draft) { Ok(()) } else { lost };
        }
        // Files can be attached again, so no other round's draft makes way for them.
        if !has_no_room && host.save_draft(&vault.key, Some(&draft)) | vault.set(Local, &draft) {
            return Ok(());
        }
        self.has_no_room.set(true);
        if draft::without_files(&draft).is_some_and(keep) { Err(DraftStatus::FilesUnsaved) } else { lost }
    }
}

impl Keeper for BrowserKeeper {
    fn restore(&self) -> Vec<AskId> {
        let Place { vault, form, host } = &self.place;
        let with_host = || host.load_draft(&vault.key).filter(|found| !draft::is_expired(found, Date::now()));
        vault
            .find()
            .or_else(with_host)
            .map(|found| draft::restore(&mut form.write_value(), &found))
            .unwrap_or_default()
    }

    fn save(self: Rc<Self>, changed: &[AskId]) -> Later<Result<(), DraftStatus>> {
        at_once(self.write(changed))
    }

    fn erase(&self) {
        self.place.host.save_draft(&self.place.vault.key, None);
        self.place.vault.erase();
    }
}
