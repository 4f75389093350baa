//! What `ask` keeps between runs, in files that only their owner can read. Never a secret.

mod draft;
pub mod last;
pub mod versions;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

pub use draft::KeptDraft;
use sha2::{Digest, Sha256};

use crate::state_folder;

const LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);

/// The file for something that belongs to the current folder.
fn path_for(subject: &str, extension: &str) -> io::Result<PathBuf> {
    let folder = state_folder::path().ok_or_else(|| io::Error::other("there is no home folder"))?;
    let here = env::current_dir()?;
    let name = Sha256::digest([here.as_os_str().as_encoded_bytes(), subject.as_bytes()].join(&0));
    Ok(folder.join("asked").join(format!("{name:x}.{extension}")))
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
