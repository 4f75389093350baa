//! Claude Code does not tell its model that a call was corrected, and a permission's hook cannot. So a note waits in
//! the folder cache, as plain text, for the hook that runs after the call.

use std::fs;
use std::path::PathBuf;

use askpanel_system::{files, folder_cache};
use serde_json::Value;
use sha2::{Digest, Sha256};

/// Of an input, only the command is sure to come back as it was sent.
fn file_for(event: &Value, input: &Value) -> Option<PathBuf> {
    let call =
        format!("{}{}{}{}", event["session_id"], event["agent_id"], event["tool_name"], input["command"]);
    folder_cache::path_of_key(Sha256::digest(call).into(), "correction-1").ok()
}

pub(super) fn keep(event: &Value, corrected: &Value, note: &str) {
    let Some(file) = file_for(event, corrected) else { return };
    let notes = fs::read_to_string(&file).unwrap_or_default() + note + "\n";
    let _ = folder_cache::prepare_folder(&file)
        .and_then(|()| files::write_atomically(&file, notes.as_bytes(), None));
}

pub(super) fn take(event: &Value) -> Option<String> {
    let file = file_for(event, &event["tool_input"])?;
    fs::read_to_string(&file).ok().filter(|_| fs::remove_file(&file).is_ok())
}
