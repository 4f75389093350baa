//! The error that ends a command.

use std::io;

use askpanel_core::Report;

/// Why a command ended without success. The binary gives each variant its exit code.
pub enum Failure {
    /// The named input has these problems.
    Invalid(String, Report),
    /// The named input has nothing in it.
    Empty(String),
    /// The input is invalid, and stdout says why.
    InvalidAndReported,
    /// The flags or the environment are wrong, for this reason.
    Usage(&'static str),
    /// No answer came before the timeout.
    TimedOut,
    /// Anything else went wrong, for this reason.
    Other(String),
    /// The answers are not an approval, and `--exit-status` was given.
    NotApproved,
    /// A signal stopped the command, or its parent process exited.
    Interrupted,
}

impl Failure {
    /// Returns a function for `map_err` that turns an I/O error into "could not {doing}: {error}".
    pub fn io(doing: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Other(format!("could not {}: {error}", doing.into()))
    }
}
