//! Reads a file that an agent is about to change.

use std::path::Path;
use std::{fs, io};

use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_system::{Failure, input};

/// It is `None` if the file does not exist yet.
pub(super) fn read_text(path: &Path) -> Result<Option<String>, Failure> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(file) if !file.is_file() => Err(Failure::Other(format!("{} is not a file", path.display()))),
        Ok(file) if file.len() > MAX_REQUEST_BYTES as u64 => {
            Err(Failure::Other(format!("{} is over the limit of 16 MiB", path.display())))
        }
        _ => String::from_utf8(input::read_bytes(path)?)
            .map(Some)
            .map_err(|_| Failure::Other(format!("{} is not UTF-8", path.display()))),
    }
}
