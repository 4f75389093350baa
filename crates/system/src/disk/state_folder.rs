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
    // An agent may hide LOCALAPPDATA from its hooks, which must still find the same folder as the inbox.
    let in_home = match env::consts::OS {
        "macos" => "Library/Application Support",
        "windows" => r"AppData\Local",
        _ => ".local/state",
    };
    Some(from_variable.or_else(|| Some(env::home_dir()?.join(in_home)))?.join("askpanel"))
}
