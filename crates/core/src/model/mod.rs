//! The spec's objects, each with the code that reads it. The crate's root exports them.

pub(crate) mod answer;
pub(crate) mod ask;
pub mod call;
pub(crate) mod capabilities;
pub(crate) mod condition;
pub mod permission;
pub(crate) mod report;
pub(crate) mod set;
pub(crate) mod source;
pub(crate) mod tier;
pub(crate) mod version;
