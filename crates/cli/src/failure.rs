//! The ways that a command ends badly, each with its exit code.

use std::io;
use std::process::ExitCode;

use askpanel_core::Report;

use crate::output;

pub const EXIT_CODES: &str = "\
Exit codes: 0 success (declining is success), 1 invalid input, 2 usage, 3 timeout,
4 any other failure, 5 not approved (ask --exit-status), 130 interrupted.";

pub enum Failure {
    /// The named input has these problems.
    Invalid(String, Report),
    /// The input is invalid, and stdout says why.
    InvalidAndReported,
    Usage(&'static str),
    TimedOut,
    Other(String),
    NotApproved,
    Interrupted,
}

impl Failure {
    /// For `map_err`: says what was being done when an I/O error came.
    pub fn because(doing: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Other(format!("could not {}: {error}", doing.into()))
    }

    pub fn report(self) -> ExitCode {
        let (code, message) = match self {
            Self::Invalid(source, report) => {
                output::problems(&source, &report);
                (1, None)
            }
            Self::InvalidAndReported => (1, None),
            Self::Usage(message) => (2, Some(message.to_owned())),
            Self::TimedOut => (3, Some("no answer came before the timeout".to_owned())),
            Self::Other(message) => (4, Some(message)),
            Self::NotApproved => (5, None),
            Self::Interrupted => (130, None),
        };
        if let Some(message) = message {
            output::note(&format!("error: {message}"));
        }
        ExitCode::from(code)
    }
}
