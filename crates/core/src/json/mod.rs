//! Reading JSON so that every problem is found, and each has a path.

mod log;
mod node;
mod quote;
mod shape;
mod text;
pub mod verbatim;

pub use log::Log;
pub(crate) use node::keywords;
pub use node::{Ids, Keyword, Node, Object};
pub(crate) use quote::quote_some;
pub use quote::{pointer, printable, quote};
pub use shape::{Fields, Shape};
pub use text::{check_nesting, check_size, decode, decode_utf8, parse, parse_bytes, too_large};

/// An object of these fields, without those that are null. It weighs far less in the bundle than `json!`.
pub fn object(fields: Vec<(&str, serde_json::Value)>) -> serde_json::Value {
    let given = fields.into_iter().filter(|(_, value)| !value.is_null());
    serde_json::Value::Object(given.map(|(key, value)| (key.to_owned(), value)).collect())
}

/// A string as it is, and any other value as JSON.
pub fn as_text(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
