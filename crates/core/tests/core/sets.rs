use askpanel_core::kinds::Kind;
use askpanel_core::{AskSet, validate_ask_set};
use serde_json::json;

use crate::*;

#[test]
fn writes_back_what_it_read() {
    let text = r#"{"z":1,"asks":[{"spec":{"options":[{"x":[null],"label":"A","id":"a"}],"y":5.0},"type":"ask_select","prompt":"?","id":"a","agentGuess":null}],"edges":[],"specVersion":"0.1.0","n":[0.30000000000000004,18446744073709551615]}"#;
    let set: AskSet = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&set).unwrap(), text);
}

#[test]
fn reports_every_problem_with_its_path_and_fix() {
    let set = json!({
        "specVersion": "0.1",
        "asks": [
            { "id": "a", "type": "select", "spec": {}, "required": "yes" },
            { "id": "a", "type": "ask_rating", "prompt": "", "spec": { "max": 1 }, "confidence": 2 },
            7
        ]
    });
    let report = validate_ask_set(&set).to_string();
    let lines: Vec<&str> = report.lines().collect();
    assert_eq!(
        lines[0],
        r#"/specVersion: expected a version of three numbers, such as "0.1.0", found the string "0.1""#
    );
    assert_eq!(lines[1], r#"/asks/0/prompt: missing; add it, as in "prompt": "Which region?""#);
    assert!(
        lines[2].starts_with(r#"/asks/0/type: "select" is not known; use one of "ask_text", "ask_select""#)
    );
    assert_eq!(
        lines[3..],
        [
            r#"/asks/0/required: expected true or false, found the string "yes""#,
            r#"/asks/1/id: the id "a" is also at /asks/0/id; each may appear once"#,
            r#"/asks/1/prompt: expected a non-empty string, found the string """#,
            "/asks/1/spec/max: expected a whole number of 2 or more, found the number 1",
            "/asks/1/confidence: expected a number from 0 to 1, found the number 2",
            "/asks/2: expected an object, found the number 7",
        ]
    );
}

#[test]
fn refuses_a_spec_that_is_mistyped_or_cannot_be_answered() {
    for (kind, spec, field) in [
        ("text", json!({ "maxLen": "80" }), "maxLen"),
        ("text", json!({ "maxLen": -1 }), "maxLen"),
        ("text", json!({ "minLen": 3, "maxLen": 2 }), "minLen"),
        ("text", json!({ "secret": "true" }), "secret"),
        ("confirm", json!({ "affirm": true }), "affirm"),
        ("select", json!({ "options": [] }), "options"),
        ("select", json!({ "options": choices("x y x") }), "options/2/id"),
        ("select", json!({ "options": choices("x y"), "multiple": true, "min": 3 }), "min"),
        ("select", json!({ "options": choices("x y"), "multiple": true, "min": 2, "max": 1 }), "min"),
        ("code_diff", files(&["h1 h2", "h1"]), "files/1/hunks/0/id"),
        ("number", json!({ "min": 2, "max": 1 }), "min"),
        ("number", json!({ "step": 0 }), "step"),
        ("number", json!({ "min": 0.2, "max": 0.8, "integer": true }), "integer"),
        ("slider", json!({ "min": 1 }), "max"),
        ("slider", json!({ "min": 0, "max": 1, "step": -1 }), "step"),
        ("date", json!({ "min": "tomorrow" }), "min"),
        ("date", json!({ "max": "2027-02-29" }), "max"),
        ("date", json!({ "min": "2027-02-02", "max": "2027-02-01" }), "min"),
        ("rank", json!({ "items": choices("x") }), "items"),
        ("rank", json!({ "items": choices("x x") }), "items/1/id"),
    ] {
        let report = validate_ask_set(&single(kind, spec.clone()));
        assert_eq!(paths(&report.errors), [format!("/asks/0/spec/{field}")], "{kind} {spec}");
    }
}

#[test]
fn an_unknown_word_is_an_error_at_0_1_and_a_warning_later_or_in_a_panel() {
    for (set, path) in [
        (single("map", json!({})), "/asks/0/type"),
        (single("rating", json!({ "icon": "heart" })), "/asks/0/spec/icon"),
        (single("select", json!({ "options": choices("x"), "display": "wheel" })), "/asks/0/spec/display"),
        (single("code_diff", with(files(&["h"]), "granularity", json!("line"))), "/asks/0/spec/granularity"),
    ] {
        assert_eq!(paths(&validate_ask_set(&set).errors), [path]);
        assert_eq!(paths(read_for_panel(set.clone()).unwrap().warnings()), [path]);
        assert_eq!(paths(checked(with(set, "specVersion", json!("0.2.0"))).warnings()), [path]);
    }
}

#[test]
fn a_later_ask_does_not_excuse_its_neighbours() {
    let later = with(ask("a", "map", json!({})), "meta", json!({ "specVersion": "0.2.0" }));
    let report = validate_ask_set(&set_of([later, ask("b", "map", json!({}))]));
    assert_eq!(
        (paths(&report.warnings), paths(&report.errors)),
        (vec!["/asks/0/type"], vec!["/asks/1/type"])
    );
}

#[test]
fn an_unsafe_colour_is_an_error_that_a_panel_leaves_out() {
    let set =
        with(single("color", json!({ "palette": [" red ", "url(x)"] })), "meta", json!({ "accent": "" }));
    assert_eq!(paths(&validate_ask_set(&set).errors), ["/asks/0/spec/palette/1", "/meta/accent"]);
    let set = read_for_panel(set).unwrap();
    let Kind::Color(color) = &set.asks()[0].kind else { panic!("not a colour") };
    assert_eq!(color.palette.iter().map(|color| color.as_str()).collect::<Vec<_>>(), ["red"]);
    assert_eq!(set.meta().accent, None);
}

#[test]
fn warns_of_what_it_will_not_honour() {
    let text = || single("text", json!({}));
    let guessed = |spec, guess| set_of([with(ask("a", "text", spec), "agentGuess", guess)]);
    for (set, path) in [
        (with(text(), "specVersion", json!("1.0.0")), "/specVersion"),
        (with(text(), "edges", json!([{}])), "/edges"),
        (with(text(), "meta", json!({ "theme": "neon" })), "/meta/theme"),
        (with(text(), "meta", json!({ "title": 5 })), "/meta/title"),
        (single("text", json!({ "pattern": "(?=a)" })), "/asks/0/spec/pattern"),
        (single("text", json!({ "pattern": "(a{1000}){1000}" })), "/asks/0/spec/pattern"),
        (single("select", json!({ "options": choices("x y"), "max": 2 })), "/asks/0/spec"),
        (guessed(json!({ "maxLen": 1 }), json!("long")), "/asks/0/agentGuess"),
        (guessed(json!({ "secret": true }), json!("hunter2")), "/asks/0/agentGuess"),
    ] {
        assert_eq!(paths(checked(set).warnings()), [path]);
    }
}

#[test]
fn messages_are_short_and_cannot_drive_a_terminal() {
    let hostile = format!("\u{1b}[2J\u{9b}\u{202e}\n{}", "x".repeat(10_000));
    let message =
        validate_ask_set(&with(single("text", json!({})), "specVersion", json!(hostile))).to_string();
    assert!(message.contains(r#""\u001b[2J\u009b\u202e\nxxx"#) && message.len() < 250, "{message}");
}
