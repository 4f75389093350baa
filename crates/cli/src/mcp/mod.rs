//! The MCP server: its tools, its widget, and how a result is put.

mod attachments;
mod elicit;
mod elicitation;
mod handler;
mod reply;
mod server;
mod stdio;
mod tools;

pub use server::{DEFAULT_FORM_SECONDS, DEFAULT_RETRIES, Server};
pub use stdio::Stdio;
