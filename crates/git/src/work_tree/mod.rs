//! Facts about the work tree around a folder, for commands that also run outside a repository.

mod attribution;

use std::env::current_dir;
use std::path::{Path, PathBuf};

use askpanel_core::AskSet;
use askpanel_core::kinds::Kind;

pub use self::attribution::attribution;

/// Returns the top folder of the work tree that contains `folder`.
pub fn find_top(folder: &Path) -> Option<&Path> {
    folder.ancestors().find(|ancestor| ancestor.join(".git").exists())
}

/// Returns the top of the work tree that contains `folder`, or else that folder.
pub fn project_around(folder: &Path) -> PathBuf {
    let folder = dunce::canonicalize(folder).unwrap_or_else(|_| folder.to_owned());
    find_top(&folder).unwrap_or(&folder).to_owned()
}

/// Returns a warning if a git patch has a file outside the current folder. Run in a subfolder, `git apply`
/// skips such files silently.
pub fn skipped_path_warning(patch: &[u8], set: &AskSet) -> Option<String> {
    if !patch.split(|byte| *byte == b'\n').any(|line| line.starts_with(b"diff --git ")) {
        return None;
    }
    let folder = current_dir().ok()?;
    let top = find_top(&folder)?;
    let below = folder.strip_prefix(top).ok()?;
    let Kind::CodeDiff(diff) = &set.asks().first()?.kind else { return None };
    let path = &diff.files.iter().find(|file| !Path::new(&file.path).starts_with(below))?.path;
    Some(format!(
        "git apply, if run in this subfolder, would pass over {path:?}; both make the diff and apply it at the top of its repository"
    ))
}
