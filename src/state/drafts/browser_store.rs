//! A draft in the browser's storage, and with a host that offers a place for it.

use std::cell::Cell;
use std::rc::Rc;

use askpanel_core::draft;
use askpanel_core::form::AskId;
use askpanel_ui::browser::storage::Area::{Local, Session};
use js_sys::Date;
use leptos::prelude::*;

use super::{DraftContext, DraftStatus, DraftStore};
use crate::host::{HostFuture, ready};

pub(super) struct BrowserStore {
    context: DraftContext,
    /// A chat's frame seldom has storage, and is not reloaded by the person.
    expects_storage: bool,
    /// The files that are attached now did not fit, and typing must not wait for another try.
    has_no_room: Cell<bool>,
}

impl BrowserStore {
    pub(super) fn new(context: DraftContext, expects_storage: bool) -> Self {
        Self { context, expects_storage, has_no_room: Cell::new(false) }
    }

    fn write(&self, changed: &[AskId]) -> Result<(), DraftStatus> {
        let DraftContext { storage, form, host } = &self.context;
        // A draft that was confined to this tab has to be written whole.
        let shared = storage.get(Local).filter(|_| Session.get(&storage.key).is_none());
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
        Session.remove(&storage.key);
        let keep =
            |draft: String| host.save_draft(&storage.key, Some(&draft)) | storage.make_room_for(&draft);
        let lost =
            if self.expects_storage || Local.is_available() { Err(DraftStatus::Unsaved) } else { Ok(()) };
        if with_files.is_empty() {
            return if keep(draft) { Ok(()) } else { lost };
        }
        // Files can be attached again, so no other round's draft makes way for them.
        if !has_no_room && host.save_draft(&storage.key, Some(&draft)) | storage.set(Local, &draft) {
            return Ok(());
        }
        self.has_no_room.set(true);
        if draft::without_files(&draft).is_some_and(keep) { Err(DraftStatus::FilesUnsaved) } else { lost }
    }
}

impl DraftStore for BrowserStore {
    fn restore(&self) -> Vec<AskId> {
        let DraftContext { storage, form, host } = &self.context;
        let with_host =
            || host.load_draft(&storage.key).filter(|found| !draft::is_expired(found, Date::now()));
        storage
            .find()
            .or_else(with_host)
            .map(|found| draft::restore(&mut form.write_value(), &found))
            .unwrap_or_default()
    }

    fn save(self: Rc<Self>, changed: &[AskId]) -> HostFuture<Result<(), DraftStatus>> {
        ready(self.write(changed))
    }

    fn erase(&self) {
        self.context.host.save_draft(&self.context.storage.key, None);
        self.context.storage.erase();
    }
}
