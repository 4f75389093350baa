//! A round's files in the system's temporary folder. They are deleted when the round expires.

use std::path::PathBuf;
use std::{env, fs, io};

use askpanel_system::files;
use sha2::{Digest, Sha256};

/// A folder's name is this prefix and its time of expiry, so that any askpanel process can purge it.
const PREFIX: &str = "askpanel-round-";

/// Writes a file under a sanitised form of `name`, and returns its path.
pub fn write(token: &str, expires_at: i64, name: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    // The name depends on the token, so that nobody else can create the folder first.
    let secret = format!("{:x}", Sha256::digest(format!("files of {token}")));
    let folder = env::temp_dir().join(format!("{PREFIX}{expires_at}-{}", &secret[..24]));
    files::create_private_folder(&folder)?;
    let safe = |c: char| if c.is_ascii_alphanumeric() || ".-".contains(c) { c } else { '_' };
    let name: String = name.chars().map(safe).collect();
    let path = folder.join(&name[name.len().saturating_sub(120)..]);
    fs::write(&path, bytes).map(|()| path)
}

pub(super) fn purge(now: i64) {
    for entry in fs::read_dir(env::temp_dir()).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let expires_at =
            name.to_str().and_then(|name| name.strip_prefix(PREFIX)?.split('-').next()?.parse::<i64>().ok());
        if expires_at.is_some_and(|expires_at| expires_at <= now) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
