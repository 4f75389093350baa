//! Reading a file, or stdin for `-`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use askpanel_core::internal::{MAX_REQUEST_BYTES, parse_bytes};
use askpanel_core::{AskSet, Report};
use serde_json::Value;

use crate::failure::Failure;
use crate::output;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn name(path: &Path) -> String {
    if is_stdin(path) { "stdin".to_owned() } else { path.display().to_string() }
}

/// The outer error is about the file, and the inner one about what is in it.
pub fn json(path: &Path) -> Result<Result<Value, Report>, Failure> {
    let read = || {
        let source: Box<dyn Read> =
            if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        // One byte past the limit is enough to refuse an endless stream.
        source.take(MAX_REQUEST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    Ok(parse_bytes(&read().map_err(Failure::because(format!("read {}", name(path))))?))
}

/// A valid set. Its warnings go to stderr.
pub fn ask_set(path: &Path) -> Result<AskSet, Failure> {
    let set =
        json(path)?.and_then(AskSet::from_value).map_err(|report| Failure::Invalid(name(path), report))?;
    output::warnings(&name(path), set.warnings());
    Ok(set)
}
