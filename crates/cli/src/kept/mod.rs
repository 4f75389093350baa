//! What `ask` keeps between runs, in files that only their owner can read. Never a secret.

pub mod last;
pub mod versions;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use askpanel_core::internal::{Request, draft};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::state_folder;

const LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

fn in_this_folder(subject: &str) -> io::Result<[u8; 32]> {
    Ok(Sha256::digest([env::current_dir()?.as_os_str().as_encoded_bytes(), subject.as_bytes()].join(&0))
        .into())
}

/// The file for something that belongs to the current folder.
fn path_for(subject: &str, extension: &str) -> io::Result<PathBuf> {
    let folder = state_folder::path().ok_or_else(|| io::Error::other("there is no home folder"))?;
    let name: String = in_this_folder(subject)?.iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(folder.join("asked").join(format!("{name}.{extension}")))
}

fn draft_key(request: &Request) -> String {
    draft::key(request.dialect().as_str(), &request.set)
}

/// The same for the same request in the same folder.
pub fn subject(request: &Request) -> io::Result<[u8; 32]> {
    in_this_folder(&draft_key(request))
}

/// The entries that 0.1.0 has kept for a request, as a draft of format 1 in a file, which goes.
pub fn take_draft(request: &Request) -> Option<Value> {
    let file = path_for(&draft_key(request), "draft").ok().filter(|file| !is_expired(file))?;
    let entries = draft::entries_in(&fs::read_to_string(&file).ok()?);
    let _ = fs::remove_file(file);
    Some(entries)
}

fn is_expired(file: &Path) -> bool {
    let age = file.metadata().and_then(|file| file.modified()).map(|modified| modified.elapsed());
    age.is_ok_and(|age| age.is_ok_and(|age| age > LIFETIME))
}

/// Makes the folder of a file, and erases what has been there for a week.
fn prepare(file: &Path) -> io::Result<()> {
    let folder = file.parent().unwrap_or(file);
    state_folder::create_private(folder)?;
    for old in fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|file| is_expired(file)) {
        let _ = fs::remove_file(old);
    }
    Ok(())
}
