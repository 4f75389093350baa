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
//!
//! The items at the root, and [`kinds`], are all that it takes to read and check sets and answers. The other
//! modules are what every way of asking is built on: above all [`form`], the one judge of what a person enters.
//! Nothing here touches the DOM, a file or a clock.

pub mod conversion;
pub mod draft;
pub mod form;
pub mod json;
pub mod kinds;
pub mod limits;
mod model;
pub mod pattern;
pub mod review;
pub mod round;
pub mod schema;
pub mod strings;
pub mod tiers;
mod validation;
pub mod values;

pub use model::answer::{Answer, Ending, Status};
pub use model::ask::{Ask, AskMeta, Span};
pub use model::capabilities::Capabilities;
pub use model::report::{Problem, Report};
pub use model::set::{AskSet, Layout, Mode, SetMeta, Theme, validate_ask_set};
pub use model::source::Source;
pub use model::tier::Tier;
pub use model::version::SPEC_VERSION;
pub use model::{call, permission};
pub use validation::answers::{read_answers, read_delivered, validate_answers};
pub use validation::vocabulary::{Term, Vocabulary};
pub use values::{SafeColor, SafeImage};
