//! The MCP server: its tools, its widget, and how a result is put.

mod approval;
mod attachments;
mod elicit;
mod elicitation;
mod handler;
mod open_forms;
mod reply;
mod review;
mod server;
mod stdio;
mod tools;
mod waiting;

pub use server::{DEFAULT_FORM_SECONDS, DEFAULT_RETRIES, Server};
pub use stdio::Stdio;
