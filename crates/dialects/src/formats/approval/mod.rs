//! A row of a harness daemon's `ack/pending`. The reply is the params of `ack/answer`, or without an
//! `ackId` those of `ask/answer`.

mod wording;

use std::collections::HashMap;
use std::sync::Arc;

use askpanel_core::json::{Node, object};
use askpanel_core::{Capabilities, Ending, Mode};
use askpanel_diff::reveal;
use serde_json::Value;

use crate::build::{self, AskAndAnswer, NewAsk, fenced, has_field, non_blank, revealed};
use crate::format::{Converted, Format, Original, Reading, Syntax};
use crate::repair;

pub(crate) const FORMAT: Format = Format {
    capabilities: Capabilities::QUESTIONS,
    is_approval: true,
    syntax: Syntax::Json { looks_like, convert },
};

#[derive(Debug)]
struct Approval(Value);

fn looks_like(row: &Value) -> bool {
    has_field(row, "jobId") || (has_field(row, "ackId") && !has_field(row, "toolName"))
}

fn convert(mut row: Value, reading: Reading) -> Converted {
    repair::approval(&mut row, &reading.log);
    let set = to_set(reading.log.root(&row));
    let set = reading.check_with_details(set, |set| add_details(&row, set))?;
    Ok((set, Some(Arc::new(Approval(row)))))
}

impl Original for Approval {
    fn to_value(&self) -> Option<Value> {
        Some(self.0.clone())
    }

    fn reply(&self, given: &[AskAndAnswer], _: Option<Ending>) -> Value {
        reply(&self.0, given)
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// An option's id is its offer's position.
fn offer_named<'a>(row: &'a Value, id: &Value) -> Option<&'a Value> {
    list(&row["storeOptions"]).get(id.as_str()?.parse::<usize>().ok()?)
}

fn to_set(root: Node) -> Option<Value> {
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

/// The set of [`to_set`], with the daemon's verdict, and with what each grant covers, where, and for how long.
fn add_details(row: &Value, mut set: Value) -> Value {
    if let Some(verdict) = wording::verdict(&row["verdict"]) {
        set["asks"][0]["help"] = reveal(&verdict).into();
    }
    let Some(options) = set.pointer_mut("/asks/1/spec/options").and_then(Value::as_array_mut) else {
        return set;
    };
    let label = |option: &Value| option["label"].as_str().unwrap_or_default().trim().to_ascii_lowercase();
    let mut uses: HashMap<String, usize> = HashMap::new();
    options.iter().for_each(|option| *uses.entry(label(option)).or_default() += 1);
    for option in options {
        let Some(offer) = offer_named(row, &option["id"]) else { continue };
        let (subject, reach) = (reveal(&wording::subject(&offer["subject"])), reveal(&wording::reach(offer)));
        // A summary shows the label alone, so that must tell the grants apart.
        if uses[&label(option)] > 1 {
            option["label"] = format!("{}: {reach}", option["label"].as_str().unwrap_or_default()).into();
            option["description"] = subject.into();
        } else {
            option["description"] = format!("{subject}: {reach}").into();
        }
    }
    set
}

fn reply(row: &Value, given: &[AskAndAnswer]) -> Value {
    let value =
        |id: &str| given.iter().find(|given| given.ask.id == id).map_or(&Value::Null, AskAndAnswer::value);
    let is_allowed = *value("accept") == true;
    let store = offer_named(row, value("store")).filter(|_| is_allowed).map(|offer| {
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
