//! Rules and secrets that stand in the wrong place, and fields that askpanel does not know.

use askpanel_core::internal::draft;
use askpanel_core::{validate_answers, validate_ask_set};

use crate::*;

fn takes(set: &Value, value: Value) -> bool {
    let answers =
        json!([{ "id": "a", "type": set["asks"][0]["type"], "status": "answered", "value": value }]);
    validate_answers(&checked(set.clone()), &answers).is_ok()
}

fn warnings(set: &Value) -> Vec<String> {
    let report = validate_ask_set(set);
    assert_eq!(report.errors, []);
    report.warnings.iter().map(ToString::to_string).collect()
}

fn beside_prompt(kind: &str, spec: Value, key: &str, value: Value) -> Value {
    set_of([with(ask("a", kind, spec), key, value)])
}

#[test]
fn a_rule_in_the_wrong_place_is_kept_with_a_warning() {
    for (set, right, wrong, path) in [
        (beside_prompt("number", json!({}), "max", json!(8)), json!(8), json!(9), "/asks/0/max"),
        (single("number", json!({ "maximum": 8 })), json!(8), json!(9), "/asks/0/spec/maximum"),
        (
            beside_prompt("text", json!({}), "maxLength", json!(2)),
            json!("ab"),
            json!("abc"),
            "/asks/0/maxLength",
        ),
        (
            beside_prompt("text", json!({}), "pattern", json!("^a")),
            json!("ab"),
            json!("b"),
            "/asks/0/pattern",
        ),
    ] {
        assert_eq!((takes(&set, right), takes(&set, wrong)), (true, false), "{set}");
        assert!(
            matches!(&warnings(&set)[..], [only] if only.starts_with(&format!("{path}: taken as"))),
            "{set}"
        );
        assert_eq!(checked(set.clone()).as_value(), &set);
    }
    let twice = beside_prompt("number", json!({ "max": 9 }), "max", json!(8));
    assert_eq!(warnings(&twice), [r#"/asks/0/max: ignored, as "spec" has "max""#]);
}

#[test]
fn a_pattern_is_enforced_or_else_refused() {
    for (pattern, right, wrong) in [(r"^\p{L}+$", "Łódź", "Ł0dź"), (r"^(?=.*\d)\w+$", "a1", "ab")] {
        let set = single("text", json!({ "pattern": pattern }));
        assert_eq!(
            (takes(&set, json!(right)), takes(&set, json!(wrong)), warnings(&set)),
            (true, false, vec![])
        );
    }
    for set in [
        single("text", json!({ "pattern": r"(a)\1" })),
        beside_prompt("number", json!({}), "max", json!("lots")),
    ] {
        assert!(warnings(&set)[0].contains("askpanel cannot check this"));
        let request = Request::from_value(set, None).unwrap();
        assert!(request.set.asks()[0].unchecked().is_some());
        assert_eq!(paths(&request.if_checkable().unwrap_err().errors), ["/asks/0"]);
    }
}

#[test]
fn an_unknown_field_gets_the_nearest_name() {
    let option = json!({ "options": [{ "id": "x", "label": "X", "descripton": "" }] });
    for (set, path, nearest) in [
        (beside_prompt("text", json!({}), "requierd", json!(false)), "/asks/0/requierd", r#""required""#),
        (single("text", json!({ "max": 3 })), "/asks/0/spec/max", r#""maxLen""#),
        (
            single("text", json!({ "required": false })),
            "/asks/0/spec/required",
            r#""required", beside "prompt""#,
        ),
        (single("select", option), "/asks/0/spec/options/0/descripton", r#""description""#),
        (with(single("text", json!({})), "meta", json!({ "Titel": "" })), "/meta/Titel", r#""title""#),
    ] {
        let warning = format!("{path}: ignored, as askpanel knows no such field; the nearest is {nearest}");
        assert_eq!(warnings(&set), [warning]);
    }
    let call = json!({ "toolName": "run", "input": {}, "input_schema": {} });
    assert!(Request::from_value(call, None).unwrap().set.warnings()[0].message.ends_with(r#""inputSchema""#));
}

#[test]
fn whatever_marks_a_secret_keeps_it_out_of_the_draft() {
    let form = |field: Value| json!({ "message": "", "requestedSchema": { "properties": { "a": field } } });
    let call = |schema: Value| json!({ "toolName": "run", "input": {}, "inputSchema": { "properties": { "a": schema } } });
    for request in [
        beside_prompt("text", json!({}), "secret", json!(true)),
        beside_prompt("text", json!({}), "meta", json!({ "specVersion": "0.1.0", "secret": true })),
        with(single("text", json!({})), "meta", json!({ "secret": true })),
        single("text", json!({ "format": "password" })),
        single("number", json!({ "secret": true })),
        json!({ "questions": [{ "question": "Which?", "secret": true }] }),
        form(json!({ "type": "string", "format": "password" })),
        form(json!({ "type": "integer", "writeOnly": true })),
        call(json!({ "type": "string", "writeOnly": true })),
        call(json!({ "type": "object", "properties": { "pin": { "format": "password" } } })),
    ] {
        let set = Request::from_value(request.clone(), None).unwrap().set;
        let mut form = Form::new(set.clone(), DecimalMark::Point);
        form.edit_at(0, typed("4711"));
        assert_eq!((form.entry_at(0).input.text(), set.has_secret()), ("4711", true), "{request}");
        assert_eq!(draft::write(&form, 0.0), None, "{request}");
    }
}
