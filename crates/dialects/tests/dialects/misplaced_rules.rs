use crate::*;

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
