//! Upgrades the inbox secret of release 0.1.0, which was stored in plain text.

use std::{fs, io};

use crate::store::process_locks::ProcessLocks;

const PLAIN_SECRET_FILE: &str = "inbox-secret";
/// That release accepted no shorter secret either.
const MIN_SECRET_BYTES: usize = 32;

/// Passes the old secret to `store_hash`, if there is one, and then deletes its file.
pub(super) fn hash_plain_secret(
    locks: &ProcessLocks,
    store_hash: impl FnOnce(&str) -> io::Result<()>,
) -> io::Result<()> {
    let file = locks.file(PLAIN_SECRET_FILE)?;
    if let Ok(secret) = fs::read_to_string(&file) {
        if secret.trim().len() >= MIN_SECRET_BYTES {
            store_hash(secret.trim())?;
        }
        let _ = fs::remove_file(file);
    }
    Ok(())
}
