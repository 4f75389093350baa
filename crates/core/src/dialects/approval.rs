//! A row of a harness daemon's `ack/pending`. The reply is the params of `ack/answer`, or without an
//! `ackId` those of `ask/answer`.

use serde_json::Value;

use super::build::{self, AskAndAnswer, NewAsk, non_blank};
use crate::Mode;
use crate::diff::reveal;
use crate::json::{Node, object};

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// What is approved must be seen as it is.
fn revealed(text: &str) -> String {
    text.split('\n').map(reveal).collect::<Vec<_>>().join("\n")
}

pub(super) fn to_set(root: Node) -> Option<Value> {
    let row = root.object()?;
    row.require("sessionId", "\"s1\"");
    row.require("jobId", "\"j1\"");
    let offers = row.get("storeOptions").map(|list| list.list("options", 0, 100));
    // A warning that is not shown would be approved unseen.
    for flag in row
        .get("flags")
        .map(|list| list.list("flags", 0, 100))
        .unwrap_or_default()
        .into_iter()
        .filter_map(Node::object)
    {
        flag.require("label", "\"Deletes files\"").and_then(|label| label.filled_str());
    }
    let row = row.node.value;

    let flag = |flag: &Value| {
        let [why, layer] = [&flag["why"], &flag["layer"]].map(non_blank);
        let why = why.map(|why| format!(": {why}")).unwrap_or_default();
        Some(format!(
            "{}{why}{}",
            non_blank(&flag["label"])?,
            layer.map(|layer| format!(" ({layer})")).unwrap_or_default()
        ))
    };
    let flags: Vec<String> = list(&row["flags"]).iter().filter_map(flag).collect();
    let detail = match &row["detail"] {
        Value::Null => None,
        Value::String(_) => non_blank(&row["detail"]).map(revealed),
        detail => Some(revealed(&format!("{detail:#}"))),
    };
    let prompt = revealed(non_blank(&row["summary"]).unwrap_or("Allow this?"));
    let consequence = (!flags.is_empty()).then(|| revealed(&flags.join("\n")));
    let accept = NewAsk {
        id: "accept",
        kind: "confirm",
        prompt: &prompt,
        spec: vec![("affirm", "Allow".into()), ("deny", "Deny".into()), ("consequence", consequence.into())],
        meta: vec![
            ("header", non_blank(&row["tool"]).map(reveal).into()),
            ("details", detail.as_deref().map(fenced).into()),
            ("span", "full".into()),
        ],
        ..NewAsk::default()
    };
    let mut asks = vec![accept.build()];

    let offer = |(at, node): (usize, Node)| {
        let offer = node.object()?;
        let [scope, subject] =
            ["scope", "subject"].map(|key| offer.require(key, "\"…\"").map(|node| node.value));
        let mut option = build::option(
            &at.to_string(),
            &reveal(non_blank(&offer.node.value["label"]).or(non_blank(scope?))?),
        );
        non_blank(subject?).into_iter().for_each(|subject| option["description"] = reveal(subject).into());
        Some(option)
    };
    let mut options = vec![build::option("once", "Just this once")];
    options.extend(offers.into_iter().flatten().enumerate().filter_map(offer));
    if options.len() > 1 {
        let (spec, help) =
            (vec![("options", Value::Array(options))], "Unless you choose, it is just this once.".into());
        asks.push(
            NewAsk {
                id: "store",
                kind: "select",
                prompt: "If you allow it, for how long?",
                help,
                is_optional: true,
                spec,
                ..NewAsk::default()
            }
            .build(),
        );
    }
    asks.push(
        NewAsk { id: "comment", kind: "text", prompt: "Comment", is_optional: true, ..NewAsk::default() }
            .build(),
    );
    Some(build::set(asks, None, Mode::All))
}

/// Markdown that shows the text as it is.
fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}\n{fence}")
}

pub(super) fn reply(row: &Value, given: &[AskAndAnswer]) -> Value {
    let value =
        |id: &str| given.iter().find(|given| given.ask.id == id).map_or(&Value::Null, AskAndAnswer::value);
    let is_allowed = *value("accept") == true;
    let offer =
        value("store").as_str().and_then(|at| list(&row["storeOptions"]).get(at.parse::<usize>().ok()?));
    let store = offer.filter(|_| is_allowed).map(|offer| {
        object(vec![
            ("scope", offer["scope"].clone()),
            ("subject", offer["subject"].clone()),
            ("ttlMs", offer["defaultTtlMs"].clone()),
        ])
    });
    let comments: Vec<&str> = non_blank(value("comment"))
        .map(str::trim)
        .into_iter()
        .chain(given.iter().filter_map(AskAndAnswer::note))
        .collect();
    object(vec![
        ("sessionId", row["sessionId"].clone()),
        ("jobId", row["jobId"].clone()),
        ("ackId", row["ackId"].clone()),
        (if row["ackId"].is_null() { "allow" } else { "accept" }, is_allowed.into()),
        ("store", store.into()),
        ("comment", (!comments.is_empty()).then(|| comments.join("\n")).into()),
    ])
}
