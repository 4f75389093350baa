//! The set that 0.1.0 made of a call. A draft's key is made from it, so that its drafts are still found.

use askpanel_core::Mode;
use askpanel_core::json::object;
use askpanel_diff::reveal;
use serde_json::Value;

use super::pending::PendingCall;
use crate::build::{self, NewAsk};

pub(super) fn released_set(call: &PendingCall) -> Value {
    let (name, help) = (reveal(&call.subject.tool), call.subject.description.clone().into());
    let (prompt, meta) = (&format!("Run {name} as shown?"), vec![("span", "full".into())]);
    let approved = NewAsk { id: "approved", kind: "confirm", prompt, help, meta, ..NewAsk::default() };
    let prompt = "Why not? You may leave this empty.";
    let mut reason =
        NewAsk { id: "reason", kind: "text", prompt, is_optional: true, ..NewAsk::default() }.build();
    reason["when"] = object(vec![("ask", "approved".into()), ("is", false.into())]);
    build::set([call.argument_asks(true), vec![approved.build(), reason]].concat(), Some(&name), Mode::All)
}
