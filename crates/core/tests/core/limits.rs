use askpanel_core::limits::{
    MAX_ASKS, MAX_CHOICES, MAX_HUNKS, MAX_NESTING, MAX_PROBLEMS, MAX_REQUEST_BYTES, MAX_TEXT_BYTES,
};
use askpanel_core::{AskSet, Report, validate_answers, validate_ask_set};
use serde_json::{Value, json};

use crate::*;

fn ids(count: usize) -> String {
    (0..count).map(|id| id.to_string()).collect::<Vec<_>>().join(" ")
}

fn holds(limit: usize, named: &str, check: impl Fn(usize) -> Report) {
    assert_eq!(check(limit).errors, []);
    let refusal = check(limit + 1).to_string();
    assert!(refusal.contains(&format!("limit of {named}")), "{refusal}");
}

#[test]
fn asks_choices_and_hunks() {
    holds(MAX_ASKS, "5000", |count| {
        validate_ask_set(&set_of(ids(count).split(' ').map(|id| ask(id, "text", json!({})))))
    });
    for (kind, key) in [("select", "options"), ("rank", "items")] {
        holds(MAX_CHOICES, "10000", |count| {
            validate_ask_set(&single(kind, json!({ key: choices(&ids(count)) })))
        });
    }
    holds(MAX_HUNKS, "20000", |count| {
        validate_ask_set(&set_of([
            ask("a", "code_diff", files(&["h"])),
            ask("b", "code_diff", files(&[&ids(count - 1)])),
        ]))
    });
}

#[test]
fn nesting_and_bytes() {
    holds(MAX_NESTING, "64", |levels| {
        let nested = (1..levels).fold(Value::Null, |inner, _| json!([inner]));
        validate_ask_set(&with(single("text", json!({})), "extra", nested))
    });
    holds(MAX_REQUEST_BYTES, "16 MiB", |size| {
        let text = single("text", json!({})).to_string();
        (" ".repeat(size - text.len()) + &text).parse::<AskSet>().err().unwrap_or_default()
    });
    holds(MAX_TEXT_BYTES, "1 MiB", |size| {
        let answers =
            json!([{ "id": "a", "type": "ask_text", "status": "answered", "value": "x".repeat(size) }]);
        validate_answers(&checked(single("text", json!({}))), &answers)
    });
}

#[test]
fn a_report_has_an_end() {
    let report = validate_answers(&checked(single("text", json!({}))), &json!(vec![0; 3 * MAX_PROBLEMS]));
    assert_eq!(report.errors.len(), MAX_PROBLEMS + 1);
    assert_eq!(report.errors[MAX_PROBLEMS].message, "only the first 10000 problems are listed");
}
