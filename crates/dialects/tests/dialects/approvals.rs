//! Several calls at once, and the approvals of agent frameworks.

use askpanel_core::call::VerdictKind::{self, Allow, Cancel, Deny, Respond};

use crate::*;

fn offered(request: &Request) -> Vec<Vec<VerdictKind>> {
    request
        .set
        .calls()
        .iter()
        .map(|call| call.verdicts.iter().map(|verdict| verdict.kind).collect())
        .collect()
}

/// The reply once each call has the first verdict of a kind, and texts are typed. `None` if that cannot be sent.
fn decided(request: &Request, kinds: &[VerdictKind], texts: &[(&str, &str)]) -> Option<Value> {
    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    for (call, kind) in request.set.calls().iter().zip(kinds) {
        let verdict = call.verdicts.iter().find(|verdict| verdict.kind == *kind).unwrap();
        form.edit_at(
            call.verdict,
            Edit::Set(request.set.asks()[call.verdict].input_for(&verdict.value).unwrap()),
        );
    }
    for (id, text) in texts {
        assert!(form.ask(id).is_some(), "{id}");
        form.edit(id, typed(text));
    }
    let answers = json!(form.submit(Tier::Url).ok()?);
    Some(request.reply(&askpanel_core::read_answers(&request.set, &answers).unwrap()))
}

fn declined(request: &Request) -> Value {
    request.reply(&Form::new(request.set.clone(), DecimalMark::Point).decline_all(None, Tier::Url))
}

fn calls(count: usize) -> Value {
    let call = |at: usize| json!({ "id": format!("c{at}"), "toolName": "deploy", "input": { "to": "eu" } });
    json!({ "calls": Vec::from_iter((1..=count).map(call)) })
}

#[test]
fn each_call_has_its_own_decision_and_none_may_be_left_open() {
    let request = request_in("", calls(3)).unwrap();
    let texts =
        [("1.reason", "Watch it"), ("2.input.to", "us"), ("3.reason", "Not today"), ("3.input.to", "mars")];
    let decisions = json!([
        { "id": "c1", "approved": true, "input": { "to": "eu" }, "note": "Watch it" },
        { "id": "c2", "approved": true, "input": { "to": "us" } },
        { "id": "c3", "approved": false, "reason": "Not today" },
    ]);
    assert_eq!(decided(&request, &[Allow, Allow, Deny], &texts).unwrap()["decisions"], decisions);
    assert_eq!(decided(&request, &[Allow, Allow], &[]), None);
    assert!(declined(&request)["decisions"].as_array().unwrap().iter().all(|one| one["approved"] == false));
}

#[test]
fn too_many_calls_and_a_repeated_id_are_refused() {
    assert!(request_in("", calls(100)).is_ok());
    assert!(request_in("", calls(101)).unwrap_err().to_string().contains("100"));
    let mut twice = calls(2);
    twice["calls"][1]["id"] = "c1".into();
    assert_eq!(paths(&request_in("", twice).unwrap_err().errors), ["/calls/1/id"]);
}

#[test]
fn langchain_offers_what_is_allowed_and_answers_in_the_spelling_that_it_was_asked_in() {
    let actions = ["a", "b", "c"].map(|name| json!({ "name": name, "args": { "to": "eu" } }));
    let allowed = [("a", json!(["approve"])), ("b", json!(["edit", "reject"])), ("c", json!(["respond"]))];
    let spellings = [
        ["action_requests", "review_configs", "action_name", "allowed_decisions", "edited_action"],
        ["actionRequests", "reviewConfigs", "actionName", "allowedDecisions", "editedAction"],
    ];
    for [requests, configs, name, decisions, edited] in spellings {
        let each = allowed.clone().map(|(tool, allowed)| json!({ name: tool, decisions: allowed }));
        let request = request_in("", json!({ requests: actions, configs: each })).unwrap();
        assert_eq!(offered(&request), [vec![Allow], vec![Allow, Deny], vec![Respond]]);
        assert!(request.set.calls()[0].arguments.is_empty());
        assert_eq!(decided(&request, &[Allow, Allow, Respond], &[]), None);
        let reply = decided(&request, &[Allow, Allow, Respond], &[("2.input.to", "us"), ("3.reason", "42")]);
        let edit = json!({ "type": "edit", edited: { "name": "b", "args": { "to": "us" } } });
        assert_eq!(
            reply.unwrap()["decisions"],
            json!([{ "type": "approve" }, edit, { "type": "respond", "message": "42" }])
        );
        assert_eq!(declined(&request), Value::Null);
    }
}

#[test]
fn langchain_per_call_is_resumed_by_interrupt_id() {
    let schema = json!({ "oneOf": (["approve", "reject"].map(|word| json!({ "properties": { "type": { "const": word } } }))) });
    let value = json!({ "type": "tool_approval", "tool_call_id": "t", "name": "deploy", "args": {} });
    let interrupts = ["i1", "i2"].map(|id| json!({ "id": id, "value": value, "response_schema": schema }));
    let request = request_in("", json!(interrupts)).unwrap();
    assert_eq!(
        decided(&request, &[Allow, Deny], &[("2.reason", "No")]).unwrap(),
        json!({ "i1": { "type": "approve" }, "i2": { "type": "reject", "message": "No" } })
    );
}

#[test]
fn ag_ui_takes_edits_and_a_reason_only_where_its_schema_has_them() {
    let interrupt = |id: &str, properties: Value| json!({ "id": id, "reason": "tool_call", "toolCallId": "t", "responseSchema": { "type": "object", "properties": properties } });
    let approved = json!({ "approved": { "type": "boolean" } });
    let full = with(with(approved.clone(), "editedArgs", json!({ "type": "object" })), "reason", json!({}));
    let call = json!({ "id": "t", "function": { "name": "deploy", "arguments": r#"{"to":"eu"}"# } });
    let outcome =
        json!({ "type": "interrupt", "interrupts": [interrupt("a", full), interrupt("b", approved)] });
    let request =
        request_in("", json!({ "outcome": outcome, "messages": [{ "toolCalls": [call] }] })).unwrap();
    assert_eq!((request.set.calls()[1].arguments.len(), request.set.calls()[1].note), (0, None));
    assert_eq!(
        decided(&request, &[Allow, Deny], &[("1.input.to", "us")]).unwrap(),
        json!([
            { "interruptId": "a", "status": "resolved", "payload": { "approved": true, "editedArgs": { "to": "us" } } },
            { "interruptId": "b", "status": "resolved", "payload": { "approved": false } },
        ])
    );
    assert_eq!(declined(&request)[0], json!({ "interruptId": "a", "status": "cancelled" }));
}

#[test]
fn acp_offers_its_options_with_the_smallest_yes_first() {
    let option = |kind: &str| json!({ "optionId": kind, "name": kind, "kind": kind });
    let asked = |kinds: &[&str]| {
        let options = Vec::from_iter(kinds.iter().map(|kind| option(kind)));
        request_in("", json!({ "toolCall": { "toolCallId": "t", "title": "Run it" }, "options": options }))
            .unwrap()
    };
    let request = asked(&["reject_once", "allow_always", "allow_once"]);
    assert_eq!(offered(&request), [[Allow, Allow, Deny]]);
    let selected = json!({ "outcome": { "outcome": "selected", "optionId": "allow_once" } });
    assert_eq!(decided(&request, &[Allow], &[]).unwrap(), selected);
    assert_eq!(declined(&request), json!({ "outcome": { "outcome": "cancelled" } }));
    assert_eq!(offered(&asked(&["allow_once"])), [[Allow, Cancel]]);
}

fn call_with(argument: Value, schema: &Value) -> Request {
    let call = json!({ "id": "c", "toolName": "run", "input": { "a": argument }, "inputSchema": { "properties": { "a": schema } } });
    request_in("", json!({ "calls": [call] })).unwrap()
}

#[test]
fn a_nested_value_is_in_the_set_so_that_another_call_has_another_draft() {
    let paths = json!({ "type": "array", "items": { "type": "string" } });
    let [cache, home] = ["/cache", "/home"].map(|path| call_with(json!([path]), &paths).set);
    assert!(home.as_value().to_string().contains("/home"));
    assert_ne!(askpanel_core::draft::key("", &cache), askpanel_core::draft::key("", &home));
}

#[test]
fn what_fields_would_hide_or_reorder_is_shown_as_json() {
    let order = json!({ "type": "array", "items": { "enum": ["a", "b"] } });
    let schema = json!({ "type": "object", "properties": { "order": order, "owner": { "type": ["string", "null"] } } });
    let shown_as = |value| call_with(value, &schema).set.asks()[0].kind.name().to_owned();
    assert_eq!(shown_as(json!({ "order": ["a", "b"] })), "ask_list");
    assert_eq!(shown_as(json!({ "order": ["b", "a"] })), "ask_text");
    assert_eq!(shown_as(json!({ "order": ["a"], "owner": null })), "ask_text");
}

#[test]
fn each_interrupt_needs_an_id_of_its_own_and_something_to_show() {
    let asks = |id: &str| json!({ "id": id, "value": null, "response_schema": { "type": "string" } });
    assert_eq!(paths(&request_in("langchain", json!([asks("x"), asks("x")])).unwrap_err().errors), ["/1/id"]);
    let request = request_in("langchain", json!([asks("x"), asks("y")])).unwrap();
    let reply = decided(&request, &[VerdictKind::Send; 2], &[("1.form", "one"), ("2.form", "two")]);
    assert_eq!(reply.unwrap(), json!({ "x": "one", "y": "two" }));

    let unseen = json!({ "id": "i", "reason": "tool_call", "toolCallId": "t" });
    let report = request_in("ag-ui", json!({ "interrupts": [unseen, unseen] })).unwrap_err();
    assert_eq!(paths(&report.errors), ["/interrupts/1/id", "/interrupts/0", "/interrupts/1"]);
}
