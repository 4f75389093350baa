//! One module for each dialect, with its `Format`. `dialect.rs` lists them.

pub(crate) mod approval;
pub(crate) mod ask_set;
pub(crate) mod document;
pub(crate) mod json_schema;
pub(crate) mod mcp_form;
pub(crate) mod park;
pub(crate) mod patch;
pub(crate) mod questionnaire;
pub(crate) mod tool_call;
