//! The slips in an AskSet.

use serde_json::{Map, Value};

use super::shape::Shape::{self, Choice, Flag, List, Number, Object, Text};
use super::shape::{Fields, mend};
use super::{fill, note, objects, wrap_root};
use crate::json::{Ids, Log};
use crate::set::SPEC_VERSION;

const ASK_META: Shape = Object(&[
    ("specVersion", Text),
    ("minTier", Text),
    ("span", Text),
    ("accent", Text),
    ("header", Text),
    ("details", Text),
    ("link", Text),
]);
const ASK: Shape = Object(&[
    ("id", Text),
    ("prompt", Text),
    ("help", Text),
    ("required", Flag),
    ("confidence", Number),
    ("memoryKey", Text),
    ("spec", Object(&[])),
    ("meta", ASK_META),
]);
const SET_META: Shape =
    Object(&[("title", Text), ("mode", Text), ("layout", Text), ("theme", Text), ("accent", Text)]);
const SET: Shape =
    Object(&[("specVersion", Text), ("asks", List(&ASK)), ("edges", List(&Object(&[]))), ("meta", SET_META)]);

const CHOICES: Shape = List(&Choice(&[
    ("id", Text),
    ("label", Text),
    ("description", Text),
    ("icon", Text),
    ("color", Text),
    ("preview", Text),
    ("freeText", Flag),
]));
const HUNK: Shape = Object(&[("id", Text), ("header", Text), ("before", Text)]);
const FILE: Shape = Object(&[("note", Text), ("hunks", List(&HUNK))]);
const SPECS: &[(&str, Fields)] = &[
    (
        "text",
        &[
            ("multiline", Flag),
            ("placeholder", Text),
            ("pattern", Text),
            ("format", Text),
            ("minLen", Number),
            ("maxLen", Number),
            ("secret", Flag),
        ],
    ),
    (
        "select",
        &[
            ("options", CHOICES),
            ("multiple", Flag),
            ("min", Number),
            ("max", Number),
            ("display", Text),
            ("secret", Flag),
        ],
    ),
    ("confirm", &[("affirm", Text), ("deny", Text), ("consequence", Text)]),
    ("code_diff", &[("files", List(&FILE)), ("granularity", Text)]),
    ("number", &[("min", Number), ("max", Number), ("step", Number), ("unit", Text), ("integer", Flag)]),
    ("rating", &[("max", Number), ("icon", Text), ("labels", Object(&[("min", Text), ("max", Text)]))]),
    ("slider", &[("min", Number), ("max", Number), ("step", Number), ("unit", Text)]),
    ("date", &[("min", Text), ("max", Text), ("time", Flag)]),
    ("rank", &[("items", CHOICES)]),
    ("color", &[("palette", List(&Text)), ("allowCustom", Flag)]),
];

pub(crate) fn ask_set(set: &mut Value, log: &Log) {
    wrap_root(set, "asks", &["prompt", "type"], log);
    mend(set, SET, "", log);
    mend_version(set, "", SPEC_VERSION, log);
    let version = set["specVersion"].as_str().unwrap_or(SPEC_VERSION).to_owned();

    let given: Vec<String> =
        objects(set, "asks").filter_map(|(_, ask)| ask["id"].as_str().map(str::to_owned)).collect();
    let given = Ids::of(&given);
    for (at, (path, ask)) in objects(set, "asks").enumerate() {
        let mut id = format!("q{}", at + 1);
        while given.contains(&id) {
            id.push('_');
        }
        fill(ask, &path, "id", id.into(), log);
        fill(ask, &path, "spec", Map::new().into(), log);
        if let Some(meta) = ask.get_mut("meta") {
            mend_version(meta, &format!("{path}/meta"), &version, log);
        }
        mend_spec(ask, &path, log);
    }
}

fn mend_version(owner: &mut Value, path: &str, default: &str, log: &Log) {
    if owner["specVersion"] == "0.1" {
        owner["specVersion"].take();
    }
    fill(owner, path, "specVersion", default.into(), log);
}

fn mend_spec(ask: &mut Value, path: &str, log: &Log) {
    let written = ask["type"].as_str().unwrap_or_default();
    let name = written.strip_prefix("ask_").unwrap_or(written);
    let Some((name, fields)) =
        SPECS.iter().find(|(known, _)| *known == name).filter(|_| ask["spec"].is_object())
    else {
        return;
    };
    if written == *name {
        ask["type"] = format!("ask_{name}").into();
        note(log, &format!("{path}/type"), &format!("took this as {}", ask["type"]));
    }
    for (key, _) in *fields {
        let is_free = ask["spec"][key].is_null();
        if let Some(field) = ask.as_object_mut().filter(|_| is_free).and_then(|ask| ask.shift_remove(*key)) {
            ask["spec"][key] = field;
            note(log, &format!("{path}/{key}"), "moved this into \"spec\"");
        }
    }
    let path = format!("{path}/spec");
    mend(&mut ask["spec"], Object(fields), &path, log);
    for key in ["options", "items"] {
        for (place, choice) in
            objects(&mut ask["spec"], key).filter(|(_, choice)| choice["label"].is_string())
        {
            let label = choice["label"].clone();
            fill(choice, &format!("{path}{place}"), "id", label, log);
        }
    }
}
