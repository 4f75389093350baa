//! The ways that a command ends badly, each with its exit code.

use std::io;

use askpanel_core::Report;

pub const EXIT_CODES: &str = "\
Exit codes: 0 success (declining is success), 1 invalid input, 2 usage, 3 timeout,
4 any other failure, 5 not approved (--exit-status), 130 interrupted.";

pub enum Failure {
    /// The named input has these problems.
    Invalid(String, Report),
    /// The named input has nothing in it.
    Empty(String),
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

    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Invalid(..) | Self::Empty(_) | Self::InvalidAndReported => 1,
            Self::Usage(_) => 2,
            Self::TimedOut => 3,
            Self::Other(_) => 4,
            Self::NotApproved => 5,
            Self::Interrupted => 130,
        }
    }
}
