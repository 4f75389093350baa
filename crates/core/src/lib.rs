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
//! # Features
//!
//! All are on by default. A build without one refuses what it cannot read or check; it never checks less.
//!
//! | Feature | Adds |
//! |---|---|
//! | `dialects` | Requests other than a valid AskSet: patches, questionnaires, dialogs, and repairs of slips |
//! | `extensions` | An ask's `when`, and askpanel's own types, such as `ask_matrix` |
//! | `patterns` | A text's `pattern`, and the formats `email` and `uri`, which need a regex engine |

#![cfg_attr(not(feature = "dialects"), allow(dead_code, reason = "some helpers serve only the dialects"))]

mod answer;
mod ask;
mod attachment;
mod calendar;
mod call_rules;
mod capabilities;
mod color;
mod comment;
mod condition;
mod delivery;
mod dialect;
#[cfg(feature = "dialects")]
mod dialects;
mod diff;
mod document;
mod edit;
mod envelope;
mod folding;
mod form;
mod image;
mod input;
mod json;
pub mod kinds;
mod layout;
mod life;
mod limits;
mod link;
mod markup;
mod misplaced;
mod numeral;
mod partial;
mod pattern;
mod read_answers;
#[cfg(feature = "dialects")]
mod repair;
mod report;
mod request;
mod review;
mod schema;
mod set;
mod source;
mod standing;
mod strings;
mod tier;
mod tiers;
mod unknown_fields;
mod version;

pub use answer::{Answer, Status};
pub use ask::{Ask, AskMeta, Span};
pub use color::SafeColor;
pub use image::SafeImage;
pub use read_answers::{read_answers, validate_answers};
pub use report::{Problem, Report};
pub use set::{AskSet, Layout, Mode, SetMeta, Theme, validate_ask_set};
pub use source::Source;
pub use tier::Tier;

/// What askpanel's own crates share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::answer::Ending;
    pub use crate::attachment::{Attachment, size_in_words};
    pub use crate::calendar::Moment;
    pub use crate::capabilities::Capabilities;
    pub use crate::comment::{Anchor, Comments, SIDES};
    pub use crate::delivery::{Delivery, read_refusal};
    pub use crate::dialect::Dialect;
    #[cfg(feature = "dialects")]
    pub use crate::dialects::name_in_patch;
    pub use crate::diff::*;
    pub use crate::document::*;
    pub use crate::edit::{Edit, Mark};
    pub use crate::envelope::{Channel, Envelope, embed_json};
    pub use crate::folding::fold;
    pub use crate::form::{AskId, Blocked, Entry, Form, Outcome, Progress, Recalled, Seal, draft};
    pub use crate::image::{naming_images, without_images};
    pub use crate::input::{Input, RowPicks};
    pub use crate::json::verbatim::{member, pretty};
    pub use crate::json::{decode, parse, parse_bytes, printable};
    pub use crate::kinds::{PlacedComment, Spec, place};
    pub use crate::layout::spans;
    pub use crate::life::{Closure, ReceiptStatus, RoundEvent, RoundStatus};
    pub use crate::limits::*;
    pub use crate::link::{read_link, write_link};
    pub use crate::markup::Markup;
    pub use crate::numeral::DecimalMark;
    pub use crate::partial::Tail;
    pub use crate::read_answers::read_delivered;
    pub use crate::request::{Request, validate_strictly};
    pub use crate::review::ReviewNotes;
    pub use crate::schema::{answers_schema, ask_set_schema};
    pub use crate::standing::Standing;
    pub use crate::strings::{Message, Strings, Text};
    pub use crate::tiers::interview::Interview;
    pub use crate::tiers::{
        AllowedTiers, ClientSupport, Route, help_paragraphs, relay_text, route, suggestion,
    };
}
