use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

/// One thing that is wrong with a document.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Where, as a JSON Pointer. Empty for the whole document.
    pub path: String,
    /// What is wrong, and what would be right. Safe to print to a terminal.
    pub message: String,
}

impl Problem {
    /// A problem at a path.
    pub fn new(path: impl Into<String>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path.as_str() {
            "" => f.write_str(&self.message),
            path => write!(f, "{path}: {}", self.message),
        }
    }
}

/// Everything that a check found. Serializes as `{ok, errors, warnings}`.
///
/// It is also the error of the functions that read; then `errors` is never empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Problems that make the document invalid.
    pub errors: Vec<Problem>,
    /// Things that are accepted, but may not do what their author meant.
    pub warnings: Vec<Problem>,
}

impl Report {
    /// Whether the document is valid.
    pub fn is_ok(&self) -> bool {
        self.errors.is_empty()
    }

    /// A report with no errors.
    pub fn of_warnings(warnings: &[Problem]) -> Self {
        Self { errors: Vec::new(), warnings: warnings.to_vec() }
    }

    /// A report of one error.
    pub fn error(path: &str, message: impl Into<String>) -> Self {
        Self { errors: vec![Problem::new(path, message)], warnings: Vec::new() }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.errors.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Report {}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut report = serializer.serialize_struct("Report", 3)?;
        report.serialize_field("ok", &self.is_ok())?;
        report.serialize_field("errors", &self.errors)?;
        report.serialize_field("warnings", &self.warnings)?;
        report.end()
    }
}
