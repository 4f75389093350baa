//! Reads the draft that `askpanel ask` of release 0.1.0 saved in a file, before drafts moved into the store.

use std::fs;

use askpanel_core::draft;
use askpanel_dialects::Request;
use askpanel_system::folder_cache;
use serde_json::Value;

/// Returns the entries that were saved for a request in this folder, and deletes their file.
pub fn take_draft_file(request: &Request) -> Option<Value> {
    let key = draft::key(request.dialect().as_str(), &request.set);
    let file = folder_cache::path_for(&key, "draft").ok().filter(|file| !folder_cache::is_expired(file))?;
    let entries = draft::entries_in(&fs::read_to_string(&file).ok()?);
    let _ = fs::remove_file(file);
    Some(entries)
}
