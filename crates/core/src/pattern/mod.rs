//! Matching a text against a regular expression, or without the `patterns` feature, refusing to.

mod patterns;
#[cfg(feature = "patterns")]
mod properties;
#[cfg(not(feature = "patterns"))]
mod refused;
#[cfg(feature = "patterns")]
mod regex;

pub(crate) use patterns::{Patterns, report_if_unenforceable};
#[cfg(not(feature = "patterns"))]
pub(crate) use refused::{check, flaw};
#[cfg(feature = "patterns")]
pub(crate) use regex::{check, flaw};
