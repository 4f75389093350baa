//! Run in a subfolder, `git apply` passes over every path outside it, and says nothing.

use std::env::current_dir;
use std::path::Path;

use askpanel_core::AskSet;
use askpanel_core::kinds::Kind;

/// The top of the work tree that a folder is in.
pub fn top_of(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|ancestor| ancestor.join(".git").exists())
}

/// A warning, if the patch is git's, and its review has a file outside the current folder of a work tree.
pub fn skipped_path_warning(patch: &[u8], set: &AskSet) -> Option<String> {
    if !patch.split(|byte| *byte == b'\n').any(|line| line.starts_with(b"diff --git ")) {
        return None;
    }
    let folder = current_dir().ok()?;
    let top = top_of(&folder)?;
    let below = folder.strip_prefix(top).ok()?;
    let Kind::CodeDiff(diff) = &set.asks().first()?.kind else { return None };
    let path = &diff.files.iter().find(|file| !Path::new(&file.path).starts_with(below))?.path;
    Some(format!(
        "git apply, if run in this subfolder, would pass over {path:?}; both make the diff and apply it at the top of its repository"
    ))
}
