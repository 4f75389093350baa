//! Run in a subfolder, `git apply` passes over every path outside it, and says nothing.

use std::path::Path;

use askpanel_core::AskSet;
use askpanel_core::kinds::Kind;

/// A warning, if `folder` is inside a work tree and the review of git's diff has a file outside it.
pub fn out_of_reach(set: &AskSet, folder: &Path) -> Option<String> {
    let top = folder.ancestors().find(|ancestor| ancestor.join(".git").exists())?;
    let below = folder.strip_prefix(top).ok()?;
    let Kind::CodeDiff(diff) = &set.asks().first()?.kind else { return None };
    let path = &diff.files.iter().find(|file| !Path::new(&file.path).starts_with(below))?.path;
    Some(format!(
        "git apply, if run in this subfolder, would pass over {path:?}; both make the diff and apply it at the top of its repository"
    ))
}
