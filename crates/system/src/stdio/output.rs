//! Writes results to stdout and messages to stderr. Control characters are escaped, so that text from a
//! request cannot drive the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use askpanel_core::Report;
use askpanel_core::json::printable;
use serde_json::Value;

use crate::Failure;

/// Writes indented JSON to stdout.
pub fn json(value: &Value) -> Result<(), Failure> {
    result(&format!("{value:#}\n"))
}

/// Writes text to stdout.
pub fn result(text: &str) -> Result<(), Failure> {
    bytes(printable(text).as_bytes())
}

/// Writes bytes to stdout without escaping them. Use it only when stdout is a pipe, or the bytes are askpanel's own.
pub fn bytes(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(Failure::io("write to stdout"))
}

/// Writes a line to stderr. Unlike `eprintln!`, it does not panic when stderr is closed.
pub fn message(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Writes the message of a failure to stderr, if it has one.
pub fn failure(failure: &Failure) {
    match failure {
        Failure::Invalid(source, report) => problems(source, report),
        Failure::Empty(source) => message(&format!(
            "error: {source}: the input is empty; expected a request. For a diff that may have no changes, add --dialect patch"
        )),
        Failure::Usage(reason) => message(&format!("error: {reason}")),
        Failure::TimedOut => message("error: no answer came before the timeout"),
        Failure::Other(reason) => message(&format!("error: {reason}")),
        Failure::InvalidAndReported | Failure::NotApproved | Failure::Interrupted => {}
    }
}

/// Writes a report's errors and warnings to stderr. `source` names the input.
pub fn problems(source: &str, report: &Report) {
    for error in &report.errors {
        message(&format!("error: {source}: {error}"));
    }
    warnings(source, &report.warnings);
}

/// Writes warnings to stderr. `source` names the input.
pub fn warnings(source: &str, warnings: &[impl Display]) {
    for warning in warnings {
        message(&format!("warning: {source}: {warning}"));
    }
}
