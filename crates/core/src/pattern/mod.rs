//! Matching a text against regular expressions as JSON Schema writes them, in linear time.

mod address;
mod lookaheads;
mod properties;
mod regex;
mod text_rules;

pub use address::is_url;
pub use lookaheads::Patterns;
pub(crate) use text_rules::add_rules;
pub use text_rules::check_format;
