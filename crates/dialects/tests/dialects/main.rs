//! Each dialect, from its request to its reply. One test binary, so that it is linked once.
#![expect(clippy::unwrap_used, reason = "helpers of tests may panic, as tests do")]

mod approvals;
mod dialogs;
mod documents;
mod drafts;
mod misplaced_rules;
mod patches;
mod properties;
mod questionnaires;
mod repairs;
mod schemas;
mod streaming;
#[expect(dead_code, reason = "the core's own tests use the rest")]
#[path = "../../../core/tests/core/support.rs"]
mod support;
mod tool_calls;

use askpanel_core::form::{Edit, Form, Input};
use askpanel_core::values::DecimalMark;
use askpanel_core::{Report, Tier};
use askpanel_dialects::{Dialect, Reader, Request};
use serde_json::{Value, json};

use self::support::*;

fn request_in(dialect: &str, request: Value) -> Result<Request, Report> {
    Request::from_value(request, Dialect::from_word(dialect))
}

/// The reply once these edits are made, and whatever is still open is skipped.
fn reply_after(request: &Request, edits: Vec<(usize, Edit)>) -> Value {
    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    edits.into_iter().for_each(|(index, edit)| form.edit_at(index, edit));
    form.skip_open();
    let answers = json!(form.submit(Tier::Url).unwrap());
    request.reply(&askpanel_core::read_answers(&request.set, &answers).unwrap())
}
