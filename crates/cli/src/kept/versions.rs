//! The version of a document that the person saw last, to show what has changed since.
//!
//! Format 1 is the text itself.

use std::fs;

/// Keeps this version, and returns the one before it if that differs.
pub fn swap(name: &str, text: &str) -> Option<String> {
    let file = super::path_for(name, "document-1").ok()?;
    super::prepare(&file).ok()?;
    let previous = fs::read_to_string(&file).ok();
    super::replace(&file, text).ok()?;
    previous.filter(|previous| previous != text)
}
