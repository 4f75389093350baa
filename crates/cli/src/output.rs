//! Writing to the terminal, where nothing from a request may become an escape sequence.

use std::fmt::Display;
use std::io::{self, Write};

use askpanel_core::Report;
use askpanel_core::internal::printable;
use serde_json::Value;

use crate::failure::Failure;

pub fn json(value: &Value) -> Result<(), Failure> {
    result(&format!("{value:#}\n"))
}

pub fn result(text: &str) -> Result<(), Failure> {
    bytes(printable(text).as_bytes())
}

/// For a pipe. They are not made safe for a terminal.
pub fn bytes(bytes: &[u8]) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).map_err(Failure::because("write to stdout"))
}

/// A line on stderr. Unlike `eprintln!`, this does not panic when stderr is closed.
pub fn message(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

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

pub fn problems(source: &str, report: &Report) {
    for error in &report.errors {
        message(&format!("error: {source}: {error}"));
    }
    warnings(source, &report.warnings);
}

pub fn warnings(source: &str, warnings: &[impl Display]) {
    for warning in warnings {
        message(&format!("warning: {source}: {warning}"));
    }
}
