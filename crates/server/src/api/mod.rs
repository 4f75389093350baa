//! What the HTTP routes and the MCP tools share.

mod error;
mod json_object;
pub mod problems;
pub mod requests;

pub use error::ApiError;
pub use json_object::JsonObject;
