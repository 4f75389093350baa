//! The version of a document that the person saw last, to show what has changed since.
//!
//! Format 1 is the text itself.

use std::fs;

const EXTENSION: &str = "document-1";

pub fn last(name: &str) -> Option<String> {
    fs::read_to_string(super::path_for(name, EXTENSION).ok()?).ok()
}

/// If this fails, the next version shows no changes, which is no reason to stop.
pub fn keep(name: &str, text: &str) {
    let _ = super::path_for(name, EXTENSION).and_then(|file| {
        super::prepare(&file).and_then(|()| crate::files::replace(&file, text.as_bytes(), None))
    });
}
