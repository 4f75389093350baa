//! Follows the end of an agent's transcript, which has one JSON value on each line.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;

use serde_json::Value;

/// A transcript can have hundreds of megabytes, and what a hook asks about is near its end.
const TAIL_BYTES: u64 = 4 << 20;

pub(super) struct Transcript {
    path: PathBuf,
    /// Where the first line starts that has not been read.
    offset: u64,
}

impl Transcript {
    pub(super) fn at(path: PathBuf) -> Self {
        let offset = path.metadata().map_or(0, |file| file.len().saturating_sub(TAIL_BYTES));
        Self { path, offset }
    }

    /// Returns the entries that were added since the last call, as far as their text has one of these words.
    pub(super) fn new_entries(&mut self, words: &[&str]) -> Vec<Value> {
        let mut bytes = Vec::new();
        let _ = File::open(&self.path).and_then(|mut file| {
            file.seek(SeekFrom::Start(self.offset))?;
            file.read_to_end(&mut bytes)
        });
        // The last line may be half written.
        bytes.truncate(bytes.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1));
        self.offset += bytes.len() as u64;
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.lines().filter(|line| words.iter().any(|word| line.contains(word)));
        lines.filter_map(|line| serde_json::from_str(line).ok()).collect()
    }
}
