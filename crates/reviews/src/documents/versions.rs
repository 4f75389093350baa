//! Saves the last reviewed version of a document, so that the next review can show what has changed.
//!
//! Format 1 is the text itself.

use std::fs;

use askpanel_system::{files, folder_cache};

const EXTENSION: &str = "document-1";

pub fn last_version(name: &str) -> Option<String> {
    fs::read_to_string(folder_cache::path_for(name, EXTENSION).ok()?).ok()
}

/// Saves the version that is being reviewed. Errors are ignored, because they only cost the next review its comparison.
pub fn save_version(name: &str, text: &str) {
    let _ = folder_cache::path_for(name, EXTENSION).and_then(|file| {
        folder_cache::prepare_folder(&file)
            .and_then(|()| files::write_atomically(&file, text.as_bytes(), None))
    });
}
