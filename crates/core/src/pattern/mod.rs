//! Matching a text against a regular expression, or without the `patterns` feature, refusing to.

#[cfg(not(feature = "patterns"))]
mod refused;
#[cfg(feature = "patterns")]
mod regex;

#[cfg(not(feature = "patterns"))]
pub(crate) use refused::{check, report_if_unenforceable};
#[cfg(feature = "patterns")]
pub(crate) use regex::{check, report_if_unenforceable};
