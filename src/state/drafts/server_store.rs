//! A draft in the server's store. The browser keeps only what the server has not acknowledged.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use askpanel_core::draft;
use askpanel_core::form::AskId;
use askpanel_core::round::RoundSnapshot;
use askpanel_ui::browser::storage::Area::{Local, Session};
use js_sys::Date;
use leptos::prelude::*;
use serde_json::{Map, Value};

use super::{DraftContext, DraftStatus, DraftStore};
use crate::host::{HostFuture, ready};

struct ServerStore {
    context: DraftContext,
    /// The entries that came with the page.
    first: Cell<Value>,
    /// The asks that the server has not acknowledged, each with the number of its last edit.
    unsaved: RefCell<HashMap<AskId, usize>>,
    edits: Cell<usize>,
    /// The revision that each ask's last save here has made.
    saved_as: RefCell<HashMap<AskId, u64>>,
    /// The files that the server has from here, by ask.
    sent_files: RefCell<HashMap<AskId, Value>>,
    /// Saves go one by one, so that an older one cannot arrive last.
    is_posting: Cell<bool>,
}

fn members(entries: Value) -> Map<String, Value> {
    if let Value::Object(members) = entries { members } else { Map::new() }
}

/// `entries` are those that came with the page.
pub(crate) fn server_store(context: DraftContext, entries: Value) -> Rc<dyn DraftStore> {
    Rc::new(ServerStore {
        context,
        first: entries.into(),
        unsaved: RefCell::default(),
        edits: Cell::default(),
        saved_as: RefCell::default(),
        sent_files: RefCell::default(),
        is_posting: Cell::default(),
    })
}

impl ServerStore {
    fn note(&self, changed: &[AskId]) {
        self.edits.set(self.edits.get() + 1);
        self.unsaved.borrow_mut().extend(changed.iter().map(|id| (id.clone(), self.edits.get())));
    }

    /// Each has its time as `at`, and `"files": true` in place of files that the server has.
    fn unsaved_entries(&self) -> Value {
        let ids = Vec::from_iter(self.unsaved.borrow().keys().cloned());
        let mut entries = draft::entries(&self.context.form.read_value(), &ids);
        for (id, entry) in
            entries.as_object_mut().into_iter().flatten().filter(|(_, entry)| entry.is_object())
        {
            entry["at"] = (Date::now() as u64).into();
            if self.sent_files.borrow().get(id.as_str()) == Some(&entry["files"]) {
                entry["files"] = true.into();
            }
        }
        entries
    }

    /// Changes the entries that the browser has, some of which may be another tab's. Returns whether they are kept.
    fn update_browser(&self, change: impl FnOnce(&mut Map<String, Value>)) -> bool {
        let storage = &self.context.storage;
        let mut entries =
            members(storage.get(Local).map(|kept| draft::entries_in(&kept)).unwrap_or_default());
        change(&mut entries);
        draft::wrap(entries, Date::now()).map(|draft| storage.make_room_for(&draft)).unwrap_or_else(|| {
            Local.remove(&storage.key);
            true
        })
    }

    /// For a reload while the server cannot be reached. Returns what that would lose.
    fn keep_in_browser(&self) -> Result<(), DraftStatus> {
        let (mut unsaved, mut outcome) = (members(self.unsaved_entries()), Ok(()));
        for files in
            unsaved.values_mut().filter_map(|entry| entry.get_mut("files")).filter(|files| **files != true)
        {
            (*files, outcome) = (true.into(), Err(DraftStatus::FilesUnsaved));
        }
        if self.update_browser(|kept| kept.extend(unsaved)) { outcome } else { Err(DraftStatus::Unsaved) }
    }

    /// Returns whether the server has taken them.
    fn post(self: Rc<Self>) -> impl Future<Output = bool> {
        let (entries, edit) = (self.unsaved_entries(), self.edits.get());
        let posting = self.context.host.save_entries(&entries);
        self.is_posting.set(true);
        async move {
            let revision = posting.await;
            self.is_posting.set(false);
            let (Some(revision), Value::Object(entries)) = (revision, entries) else { return false };
            self.unsaved.borrow_mut().retain(|_, last_edit| *last_edit > edit);
            let is_acknowledged =
                |id: &str| entries.contains_key(id) && !self.unsaved.borrow().contains_key(id);
            self.update_browser(|kept| kept.retain(|id, _| !is_acknowledged(id)));
            for (id, mut entry) in entries {
                let id = AskId::from(id.as_str());
                match entry.get_mut("files").map(Value::take) {
                    Some(Value::Bool(_)) => {}
                    Some(files) => _ = self.sent_files.borrow_mut().insert(id.clone(), files),
                    None => _ = self.sent_files.borrow_mut().remove(&id),
                }
                self.saved_as.borrow_mut().insert(id, revision);
            }
            true
        }
    }
}

impl DraftStore for ServerStore {
    fn restore(&self) -> Vec<AskId> {
        let (DraftContext { storage, form, .. }, on_server) = (&self.context, self.first.take());
        let restored = draft::follow(&mut form.write_value(), &on_server);
        let Some(found) = storage.find() else { return restored };
        // The acknowledgement may have been all that was lost, and the person may have gone on elsewhere since.
        let mut own = members(draft::entries_in(&found));
        own.retain(|id, entry| {
            on_server[id]["at"].as_f64() <= entry["at"].as_f64().or(draft::saved_at(&found))
        });
        let unsaved = draft::follow(&mut form.write_value(), &own.into());
        self.note(&unsaved);
        self.update_browser(|kept| kept.retain(|id, _| self.unsaved.borrow().contains_key(id.as_str())));
        [restored, unsaved].concat()
    }

    fn save(self: Rc<Self>, changed: &[AskId]) -> HostFuture<Result<(), DraftStatus>> {
        self.note(changed);
        if !changed.is_empty() {
            Session.remove(&self.context.storage.key);
        }
        let if_lost = self.keep_in_browser();
        // A page that is being left has no time to wait its turn.
        if self.is_posting.get() && !document().hidden() {
            return ready(Ok(()));
        }
        let posting = self.clone().post();
        Box::pin(async move {
            let mut is_taken = posting.await;
            while is_taken && self.is_behind() {
                is_taken = self.clone().post().await;
            }
            if self.is_behind() { if_lost } else { Ok(()) }
        })
    }

    fn erase(&self) {
        self.unsaved.take();
        self.sent_files.take();
        self.context.storage.erase();
    }

    fn stop(&self) {
        self.unsaved.take();
    }

    fn is_behind(&self) -> bool {
        !self.is_posting.get() && !self.unsaved.borrow().is_empty()
    }

    fn newer_in(&self, snapshot: &RoundSnapshot) -> Value {
        let mut entries = snapshot.entries.as_object().cloned().unwrap_or_default();
        entries.retain(|id, _| {
            let is_overtaken =
                self.saved_as.borrow().get(id.as_str()).is_some_and(|own| *own > snapshot.revision);
            !is_overtaken && !self.unsaved.borrow().contains_key(id.as_str())
        });
        self.sent_files.borrow_mut().retain(|id, _| !snapshot.entries[&**id]["files"].is_array());
        entries.into()
    }
}
