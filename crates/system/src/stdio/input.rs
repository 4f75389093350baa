//! Reads a command's input: a file, or stdin if the path is `-`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use askpanel_core::Report;
use askpanel_core::json::parse_bytes;
use askpanel_core::limits::MAX_REQUEST_BYTES;
use serde_json::Value;

use crate::Failure;

/// Returns whether the path is `-`.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Returns whether the path has one of these extensions, ignoring case.
pub fn has_extension(path: &Path, known: [&str; 2]) -> bool {
    path.extension().is_some_and(|given| known.iter().any(|known| given.eq_ignore_ascii_case(known)))
}

/// Returns whether the path is named like a Markdown file.
pub fn is_markdown(path: &Path) -> bool {
    has_extension(path, ["md", "markdown"])
}

/// Returns what messages call the input.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

/// Reads the input, up to one byte more than a request may have.
pub fn read_bytes(path: &Path) -> Result<Vec<u8>, Failure> {
    let read = || {
        let source: Box<dyn Read> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        // One byte past the limit is enough to refuse an endless stream.
        source.take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    read().map_err(Failure::io(format!("read {}", name(path))))
}

/// Reads and parses JSON. The outer error means that it could not be read, and the inner one that it is not valid.
pub fn read_json(path: &Path) -> Result<Result<Value, Report>, Failure> {
    Ok(parse_bytes(&read_bytes(path)?))
}
