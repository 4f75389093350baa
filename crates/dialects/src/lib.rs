//! Reads what an agent sends into an `AskSet`, and writes the answers back in the agent's own format.
//!
//! A [`Dialect`] is such a format. [`Request`] reads any of them, repairs the slips that models make, and gives the
//! reply. A [`Reader`] does the same for just the dialects that it is given. An [`Envelope`] is a request with the
//! address for its answers, as a page or a link carries it.

mod build;
mod dialect;
mod envelope;
mod format;
mod formats;
mod link;
mod reader;
mod repair;
mod request;
mod schema;
mod streaming;

pub use dialect::{Dialect, DialectReader};
pub use envelope::{Channel, Envelope, embed_json};
pub use formats::patch::name_in_patch;
pub use link::{read_link, write_link};
pub use reader::Reader;
pub use request::{Request, validate_strictly};
pub use streaming::Tail;
