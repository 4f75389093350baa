//! Reading JSON so that every problem is found, and each has a path.

mod log;
mod node;
mod quote;
mod text;

pub(crate) use log::Log;
pub(crate) use node::{Ids, Keyword, Node, Object, keywords};
pub use quote::printable;
pub(crate) use quote::{describe, quote, quote_some};
pub(crate) use text::{check_nesting, too_large};
pub use text::{decode, parse, parse_bytes};
