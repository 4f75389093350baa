//! The Elicitkit Question Spec v0.1 as Rust types, with its validators.
//!
//! An [`AskSet`] that exists has been checked, and is written back as it was read.
//!
//! ```
//! use askpanel_core::{AskSet, validate_answers};
//! use serde_json::json;
//!
//! let set = AskSet::from_value(json!({
//!     "specVersion": "0.1.0",
//!     "asks": [{ "id": "pods", "type": "ask_number", "prompt": "How many pods?", "spec": { "max": 8 } }]
//! }))?;
//!
//! let answers = json!([{ "id": "pods", "type": "ask_number", "status": "answered", "value": 12 }]);
//! let report = validate_answers(&set, &answers);
//! assert_eq!(report.errors[0].path, "/0/value");
//! # Ok::<(), askpanel_core::Report>(())
//! ```

mod answer;
mod ask;
mod calendar;
mod color;
mod dialects;
mod diff;
mod envelope;
mod form;
mod json;
pub mod kinds;
mod layout;
mod lean;
mod limits;
mod link;
mod numeral;
mod pattern;
mod receipt;
mod repair;
mod report;
mod schema;
mod set;
mod strings;
mod tiers;

pub use answer::{Answer, Status, read_answers, validate_answers};
pub use ask::{Ask, AskMeta, Span, Tier};
pub use color::SafeColor;
pub use report::{Problem, Report};
pub use set::{AskSet, Layout, Mode, SetMeta, Theme, validate_ask_set};

/// What askpanel's own crates share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::answer::Ending;
    pub use crate::calendar::Moment;
    pub use crate::dialects::{Dialect, Request, validate_strictly};
    pub use crate::diff::*;
    pub use crate::envelope::{Channel, Envelope};
    pub use crate::form::{Blocked, Edit, Entry, Form, Input, Mark, Outcome, draft};
    pub use crate::json::{decode, parse, parse_bytes, printable};
    pub use crate::layout::spans;
    pub use crate::lean::{IS_LEAN, lean_request};
    pub use crate::limits::*;
    pub use crate::link::{read_link, write_link};
    pub use crate::numeral::DecimalMark;
    pub use crate::receipt::{Receipt, blamed_ask};
    pub use crate::schema::{answers_schema, ask_set_schema};
    pub use crate::strings::{Message, Strings, Text};
    pub use crate::tiers::interview::Interview;
    pub use crate::tiers::{Host, Offer, Route, context, place, relay_text, route, suggestion};
}
