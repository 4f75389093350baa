use askpanel_core::{Report, read_answers, validate_answers};
use serde_json::{Value, json};

use crate::*;

fn answer(id: &str, kind: &str, status: &str, value: Value) -> Value {
    json!({ "id": id, "type": format!("ask_{kind}"), "status": status, "value": value })
}

fn check(kind: &str, spec: &Value, value: &Value) -> Report {
    validate_answers(
        &checked(single(kind, spec.clone())),
        &json!([answer("a", kind, "answered", value.clone())]),
    )
}

#[test]
fn each_type_takes_its_right_values_and_no_others() {
    let verdicts = |accepted: Value, rejected: Value| json!({ "accepted": accepted, "rejected": rejected });
    for (kind, spec, right, wrong) in [
        ("text", json!({ "maxLen": 2 }), json!(["", "😀😀"]), json!(["abc", 1, null])),
        ("text", json!({ "minLen": 2, "pattern": r"\d" }), json!(["a1b"]), json!(["1", "ab"])),
        ("text", json!({ "pattern": "^a$" }), json!(["a"]), json!(["a\n"])),
        ("text", json!({ "pattern": "(?=x)" }), json!(["unenforced"]), json!([])),
        ("text", json!({ "pattern": "(a+)+$" }), json!(["aa"]), json!([format!("{}!", "a".repeat(5000))])),
        ("select", json!({ "options": choices("x y") }), json!(["y"]), json!(["Y", ["x"], 0])),
        (
            "select",
            json!({ "options": choices("x y"), "multiple": true }),
            json!([[], ["y", "x"]]),
            json!(["x", ["x", "x"], ["z"]]),
        ),
        (
            "select",
            json!({ "options": choices("x y z"), "multiple": true, "min": 1, "max": 2 }),
            json!([["x"]]),
            json!([[], ["x", "y", "z"]]),
        ),
        ("confirm", json!({}), json!([true, false]), json!(["true", 1, null])),
        (
            "code_diff",
            files(&["h1", "h2"]),
            json!([verdicts(json!(["h2"]), json!(["h1"]))]),
            json!([verdicts(json!(["h1"]), json!([])), verdicts(json!(["h1", "h2"]), json!(["h1"])), { "accepted": ["h1", "h2"] }]),
        ),
        ("number", json!({ "min": 0, "max": 10, "step": 5 }), json!([0, 3.3, 10]), json!([-0.1, 11, "5"])),
        ("number", json!({ "integer": true }), json!([-4, 2.0]), json!([2.5])),
        ("rating", json!({}), json!([1, 5]), json!([0, 6, 2.5])),
        ("slider", json!({ "min": -1, "max": 1 }), json!([-1, 0.123]), json!([1.01])),
        (
            "date",
            json!({ "min": "2028-02-01", "max": "2028-02-29T08:00:00Z" }),
            json!(["2028-02-01", "2028-02-29"]),
            json!(["2028-01-31", "2028-02-30", "2028-03-01", "2028-02-10T10:00:00Z", "2028-2-9"]),
        ),
        (
            "date",
            json!({ "time": true, "min": "2027-01-01T12:00:00Z", "max": "2027-01-02" }),
            json!(["2027-01-01T07:00:00-05:00", "2027-01-02T23:59:59-08:00"]),
            json!(["2027-01-01T12:30:00+01:00", "2027-01-02", "2027-01-03T00:00:00Z"]),
        ),
        (
            "rank",
            json!({ "items": choices("x y") }),
            json!([["y", "x"]]),
            json!([["x"], ["x", "x"], ["x", "y", "z"], "x"]),
        ),
        ("color", json!({ "palette": ["red"] }), json!(["red"]), json!(["blue"])),
        ("color", json!({ "palette": ["red"], "allowCustom": true }), json!(["#123"]), json!(["url(x)", ""])),
        ("color", json!({}), json!(["teal"]), json!(["red;"])),
    ] {
        for value in right.as_array().unwrap() {
            assert_eq!(check(kind, &spec, value), Report::default(), "{kind} {spec} {value}");
        }
        for value in wrong.as_array().unwrap() {
            let report = check(kind, &spec, value);
            assert!(!report.is_ok(), "{kind} {spec} {value}");
            assert!(paths(&report.errors).iter().all(|path| path.starts_with("/0/value")), "{report}");
        }
    }
}

#[test]
fn a_date_time_without_seconds_or_offset_is_a_warning() {
    for value in ["2027-01-01T09:30", "2027-01-01T09:30:00", "2027-01-01T09:30Z"] {
        let report = check("date", &json!({ "time": true }), &json!(value));
        assert_eq!((report.is_ok(), paths(&report.warnings)), (true, vec!["/0/value"]));
    }
}

#[test]
fn required_asks_may_be_declined_but_not_deferred_or_missing() {
    let set = checked(set_of([
        ask("a", "text", json!({})),
        with(ask("b", "text", json!({})), "required", json!(false)),
    ]));
    let errors = |answers: Value| validate_answers(&set, &answers).to_string();
    let unanswered = |id, status| answer(id, "text", status, Value::Null);
    assert_eq!(errors(json!([unanswered("a", "declined")])), "");
    assert_eq!(errors(json!([unanswered("b", "deferred"), unanswered("a", "declined")])), "");
    assert_eq!(
        errors(json!([unanswered("a", "deferred")])),
        r#"/0/status: ask "a": a required ask cannot be deferred; answer or decline it"#
    );
    assert_eq!(
        errors(json!({ "token": "t", "answers": [] })),
        r#"/answers: ask "a": required, but has no answer; answer it, or send it as "declined""#
    );
}

#[test]
fn finds_every_stray_repeated_or_malformed_answer() {
    let set = checked(set_of(["a", "b", "c"].map(|id| ask(id, "text", json!({})))));
    let answers = json!([
        answer("a", "text", "declined", json!("left over")),
        answer("a", "text", "answered", json!("again")),
        answer("z", "text", "answered", json!("stray")),
        with(answer("b", "number", "skipped", Value::Null), "meta", json!({ "tier": "web" })),
        { "id": "c", "type": "ask_text", "status": "answered" },
        null
    ]);
    assert_eq!(
        paths(&validate_answers(&set, &answers).errors),
        ["/0/value", "/1/id", "/2/id", "/3/type", "/3/meta/tier", "/3/status", "/4/value", "/5"]
    );
}

#[test]
fn keeps_unknown_fields_and_writes_a_missing_value_as_null() {
    let answers =
        json!([{ "x": [1], "status": "declined", "type": "ask_text", "id": "a", "meta": { "note": "why" } }]);
    let answers = read_answers(&checked(single("text", json!({}))), &answers).unwrap();
    assert_eq!(answers[0].note(), Some("why"));
    assert_eq!(
        serde_json::to_string(&answers).unwrap(),
        r#"[{"x":[1],"status":"declined","type":"ask_text","id":"a","meta":{"note":"why"},"value":null}]"#
    );
}

#[test]
fn an_unknown_type_takes_any_value() {
    let set = checked(with(single("map", json!({})), "specVersion", json!("0.2.0")));
    assert!(validate_answers(&set, &json!([answer("a", "map", "answered", json!({ "lat": 1 }))])).is_ok());
}

#[test]
fn no_message_repeats_a_secret() {
    for value in [json!("12345678"), json!(12_345_678)] {
        let message = check("text", &json!({ "secret": true, "maxLen": 4 }), &value).to_string();
        assert!(!message.is_empty() && !message.contains("1234"), "{message}");
    }
}
