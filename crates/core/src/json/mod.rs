//! Reading JSON so that every problem is found, and each has a path.

mod log;
mod node;
mod quote;
mod shape;
mod text;
pub(crate) mod verbatim;

pub(crate) use log::Log;
pub(crate) use node::{Ids, Keyword, Node, Object, keywords};
pub use quote::printable;
pub(crate) use quote::{pointer, quote, quote_some};
pub(crate) use shape::{Fields, Shape};
#[cfg(feature = "dialects")]
pub(crate) use text::check_size;
pub(crate) use text::{check_nesting, decode_utf8, too_large};
pub use text::{decode, parse, parse_bytes};

/// An object of these fields, without those that are null. It weighs far less in the bundle than `json!`.
pub(crate) fn object(fields: Vec<(&str, serde_json::Value)>) -> serde_json::Value {
    let given = fields.into_iter().filter(|(_, value)| !value.is_null());
    serde_json::Value::Object(given.map(|(key, value)| (key.to_owned(), value)).collect())
}

/// A string as it is, and any other value as JSON.
pub(crate) fn as_text(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
