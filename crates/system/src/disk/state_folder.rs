//! The folder in which askpanel keeps its data between runs.

use std::env;
use std::path::PathBuf;

/// Returns the folder, which may not exist yet. It is `None` if there is no home folder.
pub fn path() -> Option<PathBuf> {
    let from_variable = ["XDG_STATE_HOME", "LOCALAPPDATA"]
        .into_iter()
        .filter_map(env::var_os)
        .map(PathBuf::from)
        .find(|path| path.is_absolute());
    let in_home = if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" };
    Some(from_variable.or_else(|| Some(env::home_dir()?.join(in_home)))?.join("askpanel"))
}
