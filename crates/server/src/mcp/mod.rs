//! The MCP server: its tools, its chat widget, and its transport over stdio.

mod approval;
mod ask_tools;
mod attachments;
mod diagrams;
mod handler;
mod http_service;
mod native_forms;
mod open_forms;
mod reply;
mod review_tools;
mod round_tools;
mod server;
mod stdio;
mod tasks;
mod waiting;
mod waking;

pub use http_service::http_service;
pub use server::{DEFAULT_FORM_SECONDS, DEFAULT_RETRIES, McpServer};
pub use stdio::StdioTransport;
