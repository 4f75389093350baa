use askpanel_core::form::{AskId, Mark};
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
    let changed =
        INPUT.replace("true", "false").replace(r#""z":"caf\u00e9\r\n","#, "").replace(r#"["a"]"#, "[1.0]");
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
            "more": { "type": "string" },
        },
        "required": ["count"],
    });
    let request = call(r#"{"level":1,"count":3,"tags":["a"]}"#, schema);
    let kinds: Vec<&str> = request.set.asks().iter().map(|ask| &ask.kind.name()[4..]).collect();
    assert_eq!(kinds, ["select", "number", "select", "text", "confirm", "text"]);
    for text in ["10", ""] {
        assert_eq!(reply(&request, vec![("input.count", typed(text))]), Err(vec!["input.count".into()]));
    }
    let edits = vec![
        ("input.more", typed("x")),
        ("input.level", Edit::Pick(1)),
        ("input.count", Edit::Step(1)),
        ("input.tags", Edit::Pick(0)),
    ];
    assert_eq!(reply(&request, edits), approved(r#"{"level":2,"count":4,"tags":[],"more":"x"}"#));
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

fn form_for(request: &Request) -> Form {
    Form::new(request.set.clone(), DecimalMark::Point)
}

fn wrong_call() -> Request {
    Request::from_bytes(include_bytes!("../../../../tests/inputs/tool-call-wrong-arguments.json"), None)
        .unwrap()
}

const YES: Edit = Edit::Set(Input::Flag(true));
const NO: Edit = Edit::Set(Input::Flag(false));

#[test]
fn what_the_model_got_wrong_is_marked_in_its_own_field_and_a_yes_waits() {
    let request = wrong_call();
    let form = form_for(&request);
    let shown =
        form.entries().take(4).map(|(ask, entry)| format!("{} {}", ask.kind.name(), entry.fault().unwrap()));
    assert_eq!(
        Vec::from_iter(shown),
        [
            "ask_number Enter a number from 1 to 50.",
            r#"ask_confirm The call has "false" here, which breaks the rule "type": "boolean""#,
            "ask_text Write it like name@example.com",
            "ask_select The tool needs this, and the call does not have it.",
        ]
    );
    assert_eq!(reply(&request, vec![]).unwrap_err().len(), 4);
    let edits = vec![
        ("input.instances", typed("50")),
        ("input.dry", NO),
        ("input.owner", typed("")),
        ("input.region", Edit::Pick(1)),
    ];
    assert_eq!(reply(&request, edits), approved(r#"{"instances":50,"dry":false,"region":"us-east"}"#));
}

#[test]
fn a_no_waits_for_nothing() {
    assert_eq!(
        reply(&wrong_call(), vec![("input.instances", typed("many")), ("approved", NO)]).unwrap(),
        r#"{"approved":false}"#
    );
}

#[test]
fn a_server_takes_no_yes_to_a_wrong_call() {
    let yes = json!([{ "id": "approved", "type": "ask_confirm", "status": "answered", "value": true }]);
    assert_eq!(read_answers(&wrong_call().set, &yes).unwrap_err().errors.len(), 4);
}

#[test]
fn json_is_checked_against_its_schema() {
    let tree = json!({ "properties": { "n": { "maximum": 3 }, "next": { "$ref": "#/properties/tree" } }, "required": ["n"] });
    let request = call(r#"{"tree":{"n":1,"other":2}}"#, json!({ "properties": { "tree": tree } }));
    let fault = |json| {
        let mut form = form_for(&request);
        form.edit("input.tree", typed(json));
        form.edit("input.tree", Edit::Leave);
        form.entry_at(0).fault().unwrap().to_string()
    };
    assert_eq!(fault(r#"{"n":4}"#), r#"/n breaks the rule "maximum": 3"#);
    assert_eq!(fault(r#"{"n":1,"next":{}}"#), r#"/next breaks the rule "required": "n""#);
}

#[test]
fn a_draft_of_an_argument_that_0_1_0_edited_as_json_opens_in_its_rows() {
    let tags = json!({ "type": "array", "items": { "type": "string" } });
    let typed_as_json = |text| {
        let mut earlier = form_for(&call(r#"{"tags":["a"]}"#, Value::Null));
        earlier.edit("input.tags", typed(text));
        let mut form = form_for(&call(r#"{"tags":["a"]}"#, json!({ "properties": { "tags": tags } })));
        askpanel_core::draft::follow(
            &mut form,
            &askpanel_core::draft::entries(&earlier, &["input.tags".into()]),
        );
        form
    };
    assert_eq!(typed_as_json(r#"["a", "b"]"#).entry_at(0).input.list().len(), 2);
    let unfinished = typed_as_json(r#"["a", "b"#);
    assert_eq!(unfinished.entry_at(0).note, r#"["a", "b"#);
}

#[test]
fn nested_arguments_are_fields_also_behind_a_reference_at_the_root() {
    let schema = json!({ "$ref": "#/$defs/Call", "$defs": { "Call": {
        "properties": { "rows": { "type": "array", "items": { "properties": { "n": { "maximum": 3 } }, "required": ["n"] } } },
        "additionalProperties": false,
    } } });
    let request = call(r#"{"rows":[{"n":1}],"extra":1}"#, schema);
    let with_n = |text| {
        vec![
            ("input.rows", Edit::InRow(0, 0, typed(text).into())),
            ("input.extra", Edit::Toggle(Mark::Remove)),
        ]
    };
    assert_eq!(reply(&request, with_n("4")), Err(vec!["input.rows".into()]));
    assert_eq!(reply(&request, with_n("3")), approved(r#"{"rows":[{"n":3}]}"#));
    assert_eq!(reply(&request, vec![]), Err(vec!["input.extra".into()]));
    let remove = Edit::Toggle(Mark::Remove);
    assert_eq!(reply(&request, vec![("input.extra", remove)]), approved(r#"{"rows":[{"n":1}]}"#));
}

#[test]
fn a_rule_between_arguments_stands_beside_the_yes_until_it_is_kept() {
    let schema = json!({ "properties": { "card": {}, "address": { "type": "string" } }, "dependentRequired": { "card": ["address"] } });
    let mut form = form_for(&call(r#"{"card":1}"#, schema));
    form.edit("approved", YES);
    assert_eq!(
        form.entry_at(2).fault().unwrap().to_string(),
        r#"This breaks the rule "dependentRequired": "address""#
    );
    assert_eq!(form.edit("input.address", typed("Main Street")), ["input.address".into(), "approved".into()]);
    assert!(form.submit(Tier::Url).is_ok());
}

#[test]
fn what_cannot_be_checked_is_named_beside_its_field() {
    let list = json!({ "items": { "not": { "format": "ipv6" } }, "unevaluatedItems": false });
    let request =
        call(r#"{"a":["x"]}"#, json!({ "properties": { "a": list }, "$ref": "https://example.com/call" }));
    let named = |at: usize| request.set.asks()[at].unchecked().unwrap().to_string();
    assert_eq!(named(0), r#"Not checked here: unevaluatedItems, format "ipv6""#);
    assert_eq!(named(1), r#"Not checked here: $ref "https://example.com/call""#);
    assert_eq!(reply(&request, vec![]), approved(r#"{"a":["x"]}"#));
}

#[test]
fn a_schema_that_runs_in_a_circle_lets_no_yes_through() {
    let doubling = json!({ "anyOf": [{ "$ref": "#/properties/a" }, { "$ref": "#/properties/a" }] });
    assert!(reply(&call(r#"{"a":1}"#, json!({ "properties": { "a": doubling } })), vec![]).is_err());
}

fn takes_a_yes(argument: &str, schema: Value) -> bool {
    let schema = json!({ "properties": { "a": schema }, "$defs": { "A<B>": { "maximum": 50 } } });
    reply(&call(&format!(r#"{{"a":{argument}}}"#), schema), vec![]).is_ok()
}

#[test]
fn the_check_is_of_what_the_tool_will_get() {
    assert!(!takes_a_yes("1234567890123456789", json!({ "enum": [1_234_567_890_123_456_700_u64] })));
    assert!(!takes_a_yes("9223372036854775808", json!({ "maximum": i64::MAX })));
    assert!(takes_a_yes("[1234567890123456789,1234567890123456790]", json!({ "uniqueItems": true })));
    assert!(!takes_a_yes(r#"{"n":500,"n":1}"#, json!({ "properties": { "n": { "maximum": 50 } } })));
    assert!(!takes_a_yes("500", json!({ "$ref": "#/$defs/A%3CB%3E" })));
}

#[test]
fn a_large_call_that_keeps_its_rules_can_be_approved() {
    let choices = Vec::from_iter((0..250).rev().map(|number| json!({ "const": number })));
    assert!(takes_a_yes(&json!(vec![1; 400]).to_string(), json!({ "items": { "anyOf": choices } })));
    let tree =
        json!({ "properties": { "b": { "anyOf": [{ "type": "null" }, { "$ref": "#/properties/a" }] } } });
    assert!(takes_a_yes(&(r#"{"b":"#.repeat(55) + "null" + &"}".repeat(55)), tree));
}

#[test]
fn a_branch_of_the_schema_can_name_a_secret_or_demand_an_argument() {
    let branch = json!({ "properties": { "pw": { "format": "password" } }, "required": ["x"] });
    for schema in [json!({ "oneOf": [branch] }), json!({ "if": true, "then": branch })] {
        let request = call(r#"{"pw":"p"}"#, schema);
        let [password, demanded, ..] = request.set.asks() else { panic!("an argument has no field") };
        assert!(password.is_secret());
        assert_eq!(demanded.id, "input.x");
    }
}

#[test]
fn a_misspelt_field_of_a_dialect_gets_the_nearest_name() {
    let form = json!({ "message": "M", "requestedSchema": { "type": "object", "properties": { "a": { "type": "string", "maxLenght": 3 } } } });
    let questions = json!({ "questions": [{ "question": "Q", "options": [{ "label": "a" }, { "label": "b" }], "multiSelct": true }] });
    for (request, nearest) in [(form, "\"maxLength\""), (questions, "\"multiselect\"")] {
        let request = Request::from_bytes(request.to_string().as_bytes(), None).unwrap();
        let warning = &request
            .set
            .warnings()
            .iter()
            .find(|warning| warning.message.starts_with("ignored"))
            .unwrap()
            .message;
        assert!(warning.to_lowercase().ends_with(&nearest.to_lowercase()), "{warning}");
    }
}
