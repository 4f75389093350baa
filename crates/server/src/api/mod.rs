//! What the HTTP routes and the MCP tools share.

mod error;
pub mod problems;
pub mod requests;

pub use error::ApiError;
