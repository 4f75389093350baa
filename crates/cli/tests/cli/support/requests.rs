//! Requests and answers. A `kind` is an ask's type without its `ask_`.

use serde_json::{Map, Value, json};

use super::{array, checkout, read_json, string};

/// One of the JSON files in `examples/`.
pub fn example(name: &str) -> Value {
    read_json(checkout(&format!("examples/{name}.json")))
}

pub fn ask(id: &str, kind: &str, spec: Value) -> Value {
    json!({ "id": id, "type": format!("ask_{kind}"), "prompt": format!("{id}?"), "spec": spec })
}

pub fn set_of(asks: impl IntoIterator<Item = Value>) -> Value {
    json!({ "specVersion": "0.1.0", "asks": Value::from_iter(asks) })
}

/// An AskSet with one ask, whose spec is empty.
pub fn one_ask(id: &str, kind: &str) -> Value {
    set_of([ask(id, kind, json!({}))])
}

/// An object with more fields, or with other values in some.
pub fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

pub fn choices(ids: &[&str]) -> Value {
    ids.iter().map(|id| json!({ "id": id, "label": id.to_uppercase() })).collect()
}

pub fn answered(id: &str, kind: &str, value: impl Into<Value>) -> Value {
    json!({ "id": id, "type": format!("ask_{kind}"), "status": "answered", "value": value.into() })
}

pub fn declined(id: &str, kind: &str) -> Value {
    json!({ "id": id, "type": format!("ask_{kind}"), "status": "declined", "value": null })
}

/// What each answer came to, by id: its value, or else its status.
#[track_caller]
pub fn outcomes(answers: &Value) -> Value {
    let outcome = |answer: &Value| {
        let field = if answer["status"] == "answered" { "value" } else { "status" };
        (string(&answer["id"]).to_owned(), answer[field].clone())
    };
    array(answers).iter().map(outcome).collect::<Map<_, _>>().into()
}

/// A yes to the example `approval`.
pub fn approval_answers() -> Value {
    json!([answered("drop", "confirm", true)])
}

/// What [`release_answers`] come to.
pub fn release_outcomes() -> Value {
    json!({
        "strategy": "blue-green",
        "traffic": 25,
        "replicas": 7,
        "fixes": { "accepted": ["backoff"], "rejected": ["logging"] },
        "signals": ["latency", "errors", "conversion"],
        "day": "2027-03-09",
        "confidence": 4,
        "banner": "#0e8a7d",
        "migrate": false,
        "announcement": "Zoë is on call.\nRetries back off now 🎉",
    })
}

/// Answers to the example `release`, which has all ten types of the spec.
pub fn release_answers() -> Value {
    let values = release_outcomes();
    let answer = |ask: &Value| {
        let id = string(&ask["id"]);
        answered(id, string(&ask["type"]).trim_start_matches("ask_"), values[id].clone())
    };
    array(&example("release")["asks"]).iter().map(answer).collect()
}

/// A questionnaire with one question.
pub fn questionnaire() -> Value {
    json!({ "questions": [{
        "question": "Which database?",
        "header": "Database",
        "multiSelect": false,
        "options": [
            { "label": "Postgres", "description": "A server" },
            { "label": "SQLite", "description": "A file" },
        ],
    }] })
}

/// Answers a questionnaire's one question in its typed row.
pub fn typed_answers(text: &str) -> Value {
    json!([with(answered("q1", "select", "Type something."), json!({ "meta": { "freeText": text } }))])
}

/// The example `release`, with a text that is short enough for a native form.
pub fn quick_release() -> Value {
    let mut set = example("release");
    set["asks"][9]["spec"] = json!({ "maxLen": 100 });
    set
}
