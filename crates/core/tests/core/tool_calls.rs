use askpanel_core::read_answers;

use crate::*;

const INPUT: &str = r#"{"z":"caf\u00e9\r\n","id":18446744073709551999,"ratio":1.50,"big":9007199254740993,"on":true,"tags":["a"],"nested":{"b":1E3,"a":[0.1234567890123456789]},"":null,"blank":""}"#;

fn call(input: &str, schema: Value) -> Request {
    let text = format!(r#"{{"toolName": "run", "input": {input}, "inputSchema": {schema}}}"#);
    Request::from_bytes(text.as_bytes(), None).unwrap()
}

fn reply(request: &Request, edits: Vec<(&str, Edit)>) -> Result<String, Vec<AskId>> {
    // As a page or a store reads it again.
    let request = Request::from_value(request.to_value().unwrap(), Some(request.dialect())).unwrap();
    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    for (id, edit) in [("approved", Edit::Set(Input::Flag(true)))].into_iter().chain(edits) {
        assert!(form.ask(id).is_some(), "{id}");
        form.edit(id, edit);
    }
    let answers = form.submit(Tier::Url).map_err(|blocked| blocked.invalid)?;
    Ok(request.reply_json(&read_answers(&request.set, &json!(answers)).unwrap()))
}

fn approved(input: &str) -> Result<String, Vec<AskId>> {
    Ok(format!(r#"{{"approved":true,"input":{input}}}"#))
}

#[test]
fn what_is_not_touched_comes_back_as_it_was_written() {
    let request =
        call(INPUT, json!({ "properties": { "id": { "type": "integer" }, "big": { "type": "number" } } }));
    assert_eq!(reply(&request, vec![]), approved(INPUT));
    assert_eq!(reply(&request, vec![("input.ratio", typed("1.5"))]), approved(INPUT));
    let edits = vec![
        ("input.on", Edit::Set(Input::Flag(false))),
        ("input.z", typed("")),
        ("input.tags", typed("[1.0]")),
    ];
    let changed = INPUT.replace("true", "false").replace(r"caf\u00e9\r\n", "").replace(r#"["a"]"#, "[1.0]");
    assert_eq!(reply(&request, edits), approved(&changed));
    for whole in ["[1.0]", "\"text\"", "{}", "null"] {
        assert_eq!(reply(&call(whole, Value::Null), vec![]), approved(whole));
    }
}

#[test]
fn every_digit_is_shown() {
    let request = call(INPUT, Value::Null);
    let shown = |at: usize| request.set.asks()[at].proposed().unwrap().text().to_owned();
    assert_eq!([shown(1), shown(3)], ["18446744073709551999", "9007199254740993"]);
    assert!(shown(6).contains("0.1234567890123456789"));
}

#[test]
fn the_schema_gives_the_fields_and_their_rules() {
    let schema = json!({
        "$defs": { "Level": { "enum": [1, 2] } },
        "properties": {
            "level": { "$ref": "#/$defs/Level" },
            "count": { "type": "integer", "exclusiveMaximum": 10 },
            "tags": { "type": "array", "items": { "enum": ["a", "b"] } },
            "wrong": { "enum": ["a"] },
            "more": { "type": "string" },
        },
    });
    let request = call(r#"{"level":1,"count":3,"tags":["a"],"wrong":"z"}"#, schema);
    let kinds: Vec<&str> = request.set.asks().iter().map(|ask| &ask.kind.name()[4..]).collect();
    assert_eq!(kinds, ["select", "number", "select", "text", "text", "confirm", "text"]);
    for text in ["10", ""] {
        assert_eq!(reply(&request, vec![("input.count", typed(text))]), Err(vec!["input.count".into()]));
    }
    let edits = vec![
        ("input.more", typed("x")),
        ("input.level", Edit::Pick(1)),
        ("input.count", Edit::Step(1)),
        ("input.tags", Edit::Pick(0)),
    ];
    assert_eq!(reply(&request, edits), approved(r#"{"level":2,"count":4,"tags":[],"wrong":"z","more":"x"}"#));
}

#[test]
fn only_a_yes_approves() {
    let request = call(r#"{"a":"x\u202e"}"#, Value::Null);
    assert!(request.set.asks()[0].meta.details.as_ref().unwrap().contains("202E"));
    let edits = vec![("approved", Edit::Set(Input::Flag(false))), ("reason", typed(" Not today "))];
    assert_eq!(reply(&request, edits).unwrap(), r#"{"approved":false,"reason":"Not today"}"#);
    let declined = Form::new(request.set.clone(), DecimalMark::Point).decline_all(None, Tier::Url);
    assert_eq!(
        [request.reply(&declined), request.reply(&[])],
        [json!({ "approved": false }), json!({ "approved": false })]
    );
    let twice =
        Request::from_bytes(br#"{"toolName": "run", "input": {"a": 1, "\u0061": 2}}"#, None).unwrap_err();
    assert!(twice.to_string().contains("is there twice"));
}
