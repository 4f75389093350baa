//! Writing to the terminal, where nothing from a request may become an escape sequence.

use std::io::{self, Write};

use askpanel_core::internal::printable;
use askpanel_core::{Problem, Report};
use serde_json::Value;

use crate::failure::Failure;

pub fn json(value: &Value) -> Result<(), Failure> {
    result(&format!("{value:#}\n"))
}

pub fn result(text: &str) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(printable(text).as_bytes()).and_then(|()| stdout.flush());
    written.map_err(Failure::because("write to stdout"))
}

/// A line on stderr. Unlike `eprintln!`, this does not panic when stderr is closed.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

pub fn problems(source: &str, report: &Report) {
    for error in &report.errors {
        note(&format!("error: {source}: {error}"));
    }
    warnings(source, &report.warnings);
}

pub fn warnings(source: &str, warnings: &[Problem]) {
    for warning in warnings {
        note(&format!("warning: {source}: {warning}"));
    }
}
