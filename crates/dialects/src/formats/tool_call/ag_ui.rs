//! The interrupts with which an AG-UI run has finished. The reply is the next run's `resume`.
//!
//! The request is the `RUN_FINISHED` event or its `outcome`. An interrupt has only the id of its tool's call, so the
//! caller may add the conversation's `messages`, in which the call is then found.

use askpanel_core::call::VerdictKind::{Allow, Cancel, Send};
use askpanel_core::json::{Ids, object};
use serde_json::Value;

use super::pending::{CAPABILITIES, Decision, PendingCall, PendingCalls, verdict, yes_or_no};
use super::written::{self, Written, json_of};
use crate::build::non_blank;
use crate::format::{Format, Syntax};
use crate::schema::with_definitions;

pub(crate) const FORMAT: Format = Format {
    capabilities: CAPABILITIES,
    is_approval: true,
    syntax: Syntax::Json {
        looks_like: |request| request.get("outcome").unwrap_or(request)["interrupts"].is_array(),
        convert: |request, reading| {
            PendingCalls::converted(PendingCalls::convert(&request, reading, read, write))
        },
    },
};

fn read(root: &Written) -> Option<Vec<PendingCall>> {
    let outcome = root.get("outcome");
    let interrupts = outcome
        .as_ref()
        .unwrap_or(root)
        .require("interrupts", r#"[{"id": "1", "reason": "tool_call"}]"#)?
        .calls()?;
    let messages = root.get("messages").map(|messages| messages.items()).unwrap_or_default();
    let calls = Vec::from_iter(
        messages.iter().filter_map(|message| message.get("toolCalls")).flat_map(|calls| calls.items()),
    );
    let mut ids = Ids::default();
    interrupts
        .iter()
        .filter_map(|interrupt| interrupt.node.clone().object())
        .for_each(|one| _ = ids.claim(&one));
    let read = |(number, interrupt): (usize, &Written)| {
        let id = non_blank(&interrupt.value()["toolCallId"]);
        let call = calls.iter().rfind(|call| id.is_some_and(|id| call.value()["id"] == id));
        let function = call.and_then(|call| call.get("function"));
        let has_own_words = messages.is_empty() && non_blank(&interrupt.value()["message"]).is_some();
        if id.is_some() && function.is_none() && !has_own_words {
            interrupt.node.error(
                "its call cannot be shown; add the \"messages\" whose \"toolCalls\" have its \"toolCallId\"",
            );
        }
        read_interrupt(number, interrupt, function)
    };
    (1..).zip(&interrupts).map(read).collect()
}

/// Its context is `{id, isApproval}`.
fn read_interrupt(number: usize, interrupt: &Written, function: Option<Written>) -> Option<PendingCall> {
    let (id, value) = (interrupt.name("id", "\"int-1\"")?, interrupt.value());
    let (message, schema) = (non_blank(&value["message"]), &value["responseSchema"]);
    let (fields, reason) = (&schema["properties"], non_blank(&value["reason"]).unwrap_or("interrupt"));
    let demands_no_more = schema["required"].as_array().into_iter().flatten().all(|name| name == "approved");
    let is_approval = if schema.is_null() {
        reason == "tool_call"
    } else {
        fields["approved"]["type"] == "boolean" && demands_no_more
    };
    let is_form = !is_approval && schema.is_object() && schema["type"] != "boolean";
    let mut call = match &function {
        Some(function) => {
            let call = PendingCall::new(Some(number), function.name("name", "\"deploy\"")?, message);
            call.with_input(
                &function.require("arguments", "\"{}\"")?,
                fields
                    .get("editedArgs")
                    .filter(|_| is_approval)
                    .map(|edited| with_definitions(edited.clone(), schema)),
            )?
        }
        None => PendingCall::new(Some(number), reason, None),
    };
    call.question = function.is_none().then(|| message.unwrap_or(reason).to_owned());
    call.verdicts = if is_form {
        vec![verdict(Send, false), verdict(Cancel, false)]
    } else {
        yes_or_no(false, is_approval && fields.get("reason").is_some())
    };
    let call = call.with_context(object(vec![("id", id.into()), ("isApproval", is_approval.into())]));
    Some(if is_form { call.with_form(schema) } else { call })
}

fn write(decisions: &[Decision]) -> String {
    let entry = |decision: &Decision| {
        let context = &decision.call.context;
        let payload = decision.kind().filter(|kind| *kind != Cancel).and_then(|kind| match kind {
            Send => Some(decision.input.clone()),
            _ if context["isApproval"] == true => Some(written::object([
                ("approved", json_of(kind == Allow)),
                ("editedArgs", (kind == Allow && decision.is_edited).then(|| decision.input.clone())),
                ("reason", json_of(decision.note)),
            ])),
            _ => json_of(Value::Bool(kind == Allow)),
        });
        let status = if payload.is_some() { "resolved" } else { "cancelled" };
        written::object([
            ("interruptId", json_of(context["id"].clone())),
            ("status", json_of(status)),
            ("payload", payload),
        ])
    };
    written::list(decisions.iter().map(entry))
}
