use askpanel_core::draft;
use askpanel_core::form::{Entry, Mark};

use crate::*;

#[test]
fn an_approval_keeps_the_key_that_it_had_before_its_grants_were_explained() {
    let request =
        Request::from_bytes(include_bytes!("../../../../examples/dialects/approval.json"), None).unwrap();
    assert_eq!(draft::key("a", &request.set), "askpanel:draft:af63dc4c8601ec8c:3809aea9ae31fd6f");
}

#[test]
fn a_draft_from_when_others_was_the_typed_row_keeps_its_meaning() {
    let request =
        Request::from_bytes(include_bytes!("../../../../tests/inputs/real-option-named-others.json"), None)
            .unwrap();
    assert_eq!(
        draft::migrations::former_key("a", &request.set).unwrap(),
        "askpanel:draft:af63dc4c8601ec8c:23dd39ce6658f11d"
    );
    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    draft::migrations::restore_former(
        &mut form,
        r#"{"v":1,"savedAt":0,"entries":{"q1":{"picks":[2],"freeText":"root","note":"n"}}}"#,
    );
    let Entry { input, free_text, note, .. } = form.entry_at(0);
    assert_eq!((input.picks(), &free_text[..], &note[..]), (&[3][..], "root", "n"));
}

#[test]
fn a_new_set_keeps_no_skip_that_its_dialect_cannot_carry() {
    let schema = json!({ "properties": { "a": { "type": "boolean" } }, "required": ["a"] });
    let dialog = request_in("", json!({ "message": "m", "requestedSchema": schema })).unwrap().set;
    let mut form = form_of(dialog.as_value().clone());
    form.edit("a", Edit::Toggle(Mark::Skip));
    assert_eq!(form.replace_set(dialog), ["a".into()]);
    assert_eq!(form.entry_at(0).mark, None);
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
