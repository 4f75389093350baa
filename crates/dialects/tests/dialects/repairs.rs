use askpanel_dialects::validate_strictly;

use crate::*;

fn sound() -> Value {
    let options = json!([{ "id": "1", "label": "1" }]);
    let select = json!({ "id": "q1", "type": "ask_select", "prompt": "Well?", "spec": { "options": options, "multiple": true, "max": 5 } });
    let meta = json!({ "specVersion": "0.1.0", "span": "full" });
    set_of([
        with(select, "meta", meta),
        json!({ "id": "2", "type": "ask_confirm", "prompt": "Go?", "spec": {} }),
    ])
}

/// `None` removes the field.
fn changed(mut value: Value, pointer: &str, new: Option<Value>) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    match (value.pointer_mut(parent).unwrap(), new) {
        (Value::Array(items), Some(new)) => items[key.parse::<usize>().unwrap()] = new,
        (parent, Some(new)) => parent[key] = new,
        (parent, None) => drop(parent.as_object_mut().unwrap().shift_remove(key)),
    }
    value
}

fn assert_repaired(slipped: &str, expected: &Value, path: &str) {
    let set = Request::from_bytes(slipped.as_bytes(), None)
        .unwrap_or_else(|report| panic!("{slipped}: {report}"))
        .set;
    assert_eq!(set.as_value(), expected, "{slipped}");
    assert!(
        set.warnings()
            .iter()
            .any(|warning| warning.path == path && warning.message.starts_with("repaired: ")),
        "{slipped}"
    );
    assert_eq!(Request::for_panel(slipped.into(), None).unwrap().set.as_value(), expected, "{slipped}");
}

#[test]
fn each_slip_in_a_set_is_repaired_with_a_warning_and_refused_by_validate() {
    let quoted = |pointer: &str| Some(Value::from(sound().pointer(pointer).unwrap().to_string()));
    let mut cases: Vec<(String, &str)> = [
        ("/asks", quoted("/asks")),
        ("/asks/0/spec", quoted("/asks/0/spec")),
        ("/asks/0/spec/options", quoted("/asks/0/spec/options")),
        ("/asks/0/spec/options", Some(json!({ "id": "1", "label": "1" }))),
        ("/asks/0/spec/options/0", Some(json!("1"))),
        ("/asks/0/spec/options/0/id", None),
        ("/asks/0/id", None),
        ("/asks/1/spec", None),
        ("/specVersion", None),
        ("/specVersion", Some(json!("0.1"))),
        ("/asks/0/meta/specVersion", None),
        ("/asks/0/spec/multiple", Some(json!("true"))),
        ("/asks/0/spec/max", Some(json!("5"))),
        ("/asks/1/id", Some(json!(2))),
        ("/asks/1/help", Some(Value::Null)),
        ("/asks/0/type", Some(json!("select"))),
    ]
    .map(|(pointer, new)| (changed(sound(), pointer, new).to_string(), pointer))
    .into();
    let lifted =
        changed(changed(sound(), "/asks/0/spec/options", None), "/asks/0/options", Some(json!(["1"])));
    cases.push((lifted.to_string(), "/asks/0/options"));
    cases.extend(
        [
            format!("```json\n{:#}\n```\n", sound()),
            Value::from(sound().to_string()).to_string(),
            sound()["asks"].to_string(),
        ]
        .map(|text| (text, "")),
    );
    for (slipped, path) in cases {
        assert_repaired(&slipped, &sound(), path);
        let report = validate_strictly(slipped.as_bytes()).unwrap_err();
        assert!(
            report.warnings.iter().any(|warning| warning.message.starts_with("this can be repaired")),
            "{slipped}"
        );
    }
    let lone = &sound()["asks"][1];
    assert_repaired(&lone.to_string(), &set_of([lone.clone()]), "");
    assert_repaired(&with(sound(), "asks", lone.clone()).to_string(), &set_of([lone.clone()]), "/asks");
}

#[test]
fn each_slip_in_a_questionnaire_is_repaired_with_a_warning() {
    let sound = json!({ "questions": [{ "question": "DB", "header": "DB", "multiSelect": true, "options": [{ "label": "a" }, { "label": "b" }] }] });
    let expected = request_in("", sound.clone()).unwrap().set;
    assert_eq!(expected.warnings(), []);
    for (pointer, new, path) in [
        ("/questions", Some(Value::from(sound["questions"].to_string())), ""),
        ("/questions", Some(sound["questions"][0].clone()), ""),
        ("/questions/0/header", None, ""),
        ("/questions/0/question", None, ""),
        ("/questions/0/multiSelect", Some(json!("True")), ""),
        ("/questions/0/options", Some(json!(["a", "Other (please specify)", "b"])), "/1/label"),
    ] {
        assert_repaired(
            &changed(sound.clone(), pointer, new).to_string(),
            expected.as_value(),
            &format!("{pointer}{path}"),
        );
    }
    let long = "word ".repeat(40);
    let set = request_in("claude", changed(sound, "/questions/0/options", Some(json!([{ "label": long }]))))
        .unwrap()
        .set;
    assert_eq!(paths(set.warnings()), ["/questions/0/options", "/questions/0/options/0/label"]);
    assert_eq!(set.as_value()["asks"][0]["spec"]["options"][0]["label"], long);
}

#[test]
fn a_strictly_valid_set_is_never_changed() {
    let set = with(
        set_of([with(
            with(ask("a", "text", json!({})), "multiline", json!("true")),
            "agentGuess",
            Value::Null,
        )]),
        "x",
        Value::Null,
    );
    let read = request_in("", set.clone()).unwrap().set;
    assert_eq!(
        (read.as_value().to_string(), paths(read.warnings())),
        (set.to_string(), vec!["/asks/0/multiline", "/x"])
    );
}

#[test]
fn what_is_ambiguous_is_refused_at_once_with_examples() {
    let report = request_in(
        "",
        json!([{ "prompt": "a" }, { "type": "select", "prompt": "b", "options": "x, y", "multiple": "yes" }]),
    )
    .unwrap_err();
    assert_eq!(paths(&report.errors), ["/asks/0/type", "/asks/1/spec/options", "/asks/1/spec/multiple"]);
    assert!(report.errors.iter().all(|error| error.message.contains("\": ")), "{report}");
    let twins = json!({ "questions": [{ "question": "q", "options": ["a", "a"] }, { "question": "q", "options": ["a", "b"] }] });
    assert_eq!(
        paths(&request_in("claude", twins).unwrap_err().errors),
        ["/questions/0/options/1/label", "/questions/1/question"]
    );
}

#[test]
fn near_misses_are_not_misread_in_silence() {
    let spec = |request: Value| request_in("", request).unwrap().set.as_value()["asks"][0]["spec"].clone();
    let select =
        spec(json!({ "question": "q", "type": "select", "choices": ["[]", "{}"], "multi_select": true }));
    assert_eq!([&select["options"][1]["label"], &select["multiple"]], [&json!("{}"), &json!(true)]);
    for flags in [json!(["Danger"]), json!({ "label": "Danger" }), json!(r#"[{"label": "Danger"}]"#)] {
        assert_eq!(spec(json!({ "sessionId": "s", "jobId": "j", "flags": flags }))["consequence"], "Danger");
    }
    assert_eq!(
        paths(
            &request_in("", json!({ "sessionId": "s", "jobId": "j", "flags": "Danger" })).unwrap_err().errors
        ),
        ["/flags"]
    );
    let field = json!({ "type": "integer", "enum": null, "default": "5", "multipleOf": 5 });
    let form = request_in("", json!({ "message": "m", "requestedSchema": { "properties": { "n": field } } }))
        .unwrap()
        .set;
    assert_eq!((&form.asks()[0].agent_guess, form.warnings().len()), (&Some(json!(5)), 2));
    assert_eq!(
        paths(checked(set_of([with(ask("a", "text", json!({})), "secret", json!(true))])).warnings()),
        ["/asks/0"]
    );
}

#[test]
fn a_sloppy_matrix_is_repaired() {
    let sloppy = json!({ "type": "matrix", "prompt": "?", "rows": ["Login"], "options": "[\"Now\"]", "multiple": "false" });
    let mut form = Form::new(request_in("askset", sloppy).unwrap().set, DecimalMark::Point);
    form.edit_at(0, Edit::PickIn(0, Some(0)));
    assert_eq!(form.entry_at(0).value(), Some(&json!({ "Login": "Now" })));
}
