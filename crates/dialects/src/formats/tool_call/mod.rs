//! Calls that wait for approval. One is `{toolName, input, inputSchema?, description?}`, and several are `{calls}`.
//!
//! The approvals of agent frameworks, and an agent's request for permission, are in the modules here.

pub(crate) mod acp;
pub(crate) mod ag_ui;
mod argument;
mod input;
pub(crate) mod langchain;
mod migrations;
mod pending;
pub(crate) mod permission;
mod written;

use askpanel_core::call::VerdictKind;
use askpanel_core::json::{Ids, Shape};
use askpanel_core::{Capabilities, conversion};
use serde_json::Value;

use self::pending::{CAPABILITIES, Decision, PendingCall, PendingCalls, yes_or_no};
use self::written::{Written, json_of};
use crate::build::has_field;
use crate::format::{Converted, Format, Reading, Syntax};

const FIELDS: [(&str, Shape); 7] = [
    ("id", Shape::Any),
    ("toolName", Shape::Any),
    ("input", Shape::Any),
    ("inputSchema", Shape::Any),
    ("description", Shape::Any),
    ("editable", Shape::Any),
    ("notes", Shape::Any),
];

pub(crate) const ONE: Format = Format {
    capabilities: Capabilities { reply_on_dismissal: true, ..CAPABILITIES },
    is_approval: true,
    syntax: Syntax::Json { looks_like: |request| has_field(request, "toolName"), convert: convert_one },
};

pub(crate) const SEVERAL: Format = Format {
    capabilities: CAPABILITIES,
    is_approval: true,
    syntax: Syntax::Json {
        looks_like: |request| request["calls"].is_array(),
        convert: |request, reading| {
            PendingCalls::converted(PendingCalls::convert(&request, reading, read_several, write_several))
        },
    },
};

fn convert_one(request: Value, reading: Reading) -> Converted {
    conversion::warn_of_unknown_fields(&request, &FIELDS[1..], &reading.log);
    let read = |call: &Written| Some(vec![read_call(None, call)?]);
    let (mut set, calls) = PendingCalls::convert(&request, reading, read, |all| write_decision(&all[0]))?;
    set.set_draft_identity(migrations::released_set(&calls.calls[0]));
    PendingCalls::converted(Ok((set, calls)))
}

fn read_several(root: &Written) -> Option<Vec<PendingCall>> {
    const REQUEST: &[(&str, Shape)] = &[("calls", Shape::List(&Shape::Object(&FIELDS)))];
    let calls = root.require("calls", r#"[{"id": "1", "toolName": "deploy", "input": {}}]"#)?.calls()?;
    conversion::warn_of_unknown_fields(root.value(), REQUEST, root.node.log);
    let mut ids = Ids::default();
    let read = |(number, call): (usize, Written<'_>)| {
        let pending = read_call(Some(number), &call);
        Some(PendingCall::with_context(pending?, call.value()["id"].clone()))
    };
    calls.iter().filter_map(|call| call.node.clone().object()).for_each(|call| _ = ids.claim(&call));
    Vec::from_iter((1..).zip(calls).map(read)).into_iter().collect()
}

fn read_call(number: Option<usize>, written: &Written) -> Option<PendingCall> {
    let call = written.node.clone().object()?;
    let (name, input) =
        (written.name("toolName", "\"deploy\""), written.require("input", r#"{"region": "eu"}"#)?);
    if input.value().is_string() && input.arguments() != input.json {
        input.node.warn("repaired: parsed the JSON in this string; send it unquoted");
    }
    let schema =
        call.get("inputSchema").filter(|schema| !schema.value.is_null() && !schema.value.is_boolean());
    schema.into_iter().for_each(|schema| drop(schema.object()));
    let schema = (call.flag("editable") != Some(false)).then(|| written.value()["inputSchema"].clone());
    let mut pending = PendingCall::new(number, name?, written.value()["description"].as_str())
        .with_input(&input, schema)?;
    pending.verdicts = yes_or_no(call.flag("notes") != Some(false), true);
    Some(pending)
}

fn write_several(decisions: &[Decision]) -> String {
    written::object([("decisions", Some(written::list(decisions.iter().map(write_decision))))])
}

/// `{id?, approved: true, input, note?}`, or `{id?, approved: false, reason?}`.
fn write_decision(decision: &Decision) -> String {
    let is_approved = decision.kind() == Some(VerdictKind::Allow);
    written::object([
        ("id", json_of(decision.call.context.clone())),
        ("approved", json_of(is_approved)),
        ("input", is_approved.then(|| decision.input.clone())),
        (if is_approved { "note" } else { "reason" }, json_of(decision.note)),
    ])
}
