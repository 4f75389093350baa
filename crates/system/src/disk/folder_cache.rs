//! Private files that belong to the current working folder and are deleted after a week, such as the last reply.
//!
//! They live in `asked/` in the state folder. Never store a secret here.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use sha2::{Digest, Sha256};

use super::{files, state_folder};

const LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// Returns a hash of `subject` and the current working folder.
pub fn key_for(subject: &str) -> io::Result<[u8; 32]> {
    Ok(Sha256::digest([env::current_dir()?.as_os_str().as_encoded_bytes(), subject.as_bytes()].join(&0))
        .into())
}

/// Returns the path of the file that holds `subject` for the current working folder.
pub fn path_for(subject: &str, extension: &str) -> io::Result<PathBuf> {
    path_of_key(key_for(subject)?, extension)
}

/// Returns the path of the file that has this key, from any working folder.
pub fn path_of_key(key: [u8; 32], extension: &str) -> io::Result<PathBuf> {
    let folder = state_folder::path().ok_or_else(|| io::Error::other("there is no home folder"))?;
    let name: String = key.iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(folder.join("asked").join(format!("{name}.{extension}")))
}

/// Returns whether a file is over a week old. A missing file is not expired.
pub fn is_expired(file: &Path) -> bool {
    let age = file.metadata().and_then(|file| file.modified()).map(|modified| modified.elapsed());
    age.is_ok_and(|age| age.is_ok_and(|age| age > LIFETIME))
}

/// Makes the folder that `file` goes into, and deletes the expired files in it.
pub fn prepare_folder(file: &Path) -> io::Result<()> {
    let folder = file.parent().unwrap_or(file);
    files::create_private_folder(folder)?;
    for old in fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|file| is_expired(file)) {
        let _ = fs::remove_file(old);
    }
    Ok(())
}
