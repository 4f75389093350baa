//! The core as its callers use it. One test binary, so that it is linked once.
#![expect(clippy::unwrap_used, reason = "helpers of tests may panic, as tests do")]

mod added_types;
mod answers;
mod branching;
mod deliveries;
mod diffs;
mod drafts;
mod form;
mod layout;
mod limits;
mod lists;
mod misplaced_rules;
mod properties;
mod replacing_a_set;
mod reviews;
mod round_status;
mod schema;
mod sets;
mod support;
mod tiers;

use std::sync::Arc;

use askpanel_core::form::{Edit, Form, Input};
use askpanel_core::values::DecimalMark;
use askpanel_core::{Report, Tier};
use serde_json::{Value, json};

use self::support::*;
