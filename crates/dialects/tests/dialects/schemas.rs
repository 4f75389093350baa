use askpanel_core::kinds::Kind;

use crate::*;

fn schema_of(properties: Value) -> Request {
    let required = Vec::from_iter(properties.as_object().unwrap().keys().cloned());
    request_in("json-schema", json!({ "type": "object", "properties": properties, "required": required }))
        .unwrap()
}

fn in_row(key: usize, position: usize, edit: Edit) -> Edit {
    Edit::InRow(key, position, edit.into())
}

fn is_blocked(request: &Request, edits: Vec<Edit>) -> bool {
    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    edits.into_iter().for_each(|edit| form.edit_at(0, edit));
    form.submit(Tier::Url).is_err()
}

#[test]
fn an_order_has_a_group_lists_and_a_map() {
    let request =
        Request::from_bytes(include_bytes!("../../../../examples/dialects/json-schema.json"), None).unwrap();
    let edits = vec![
        (0, in_row(0, 0, typed("Leeds"))),
        (1, in_row(0, 0, typed("A-1"))),
        (1, in_row(0, 1, typed("2"))),
        (3, Edit::AddRow),
        (3, in_row(0, 0, typed("gift"))),
        (3, in_row(0, 1, typed("yes"))),
    ];
    assert_eq!(
        reply_after(&request, edits),
        json!({ "address": { "city": "Leeds" }, "lines": [{ "sku": "A-1", "quantity": 2 }], "labels": { "gift": "yes" } })
    );
    let declined = Form::new(request.set.clone(), DecimalMark::Point).decline_all(None, Tier::Url);
    assert_eq!(request.reply(&declined), Value::Null);
}

#[test]
fn a_tuple_keeps_its_order_and_a_nullable_field_left_empty_is_null() {
    let pair = json!({ "type": "array", "prefixItems": [{ "type": "string" }, { "type": "integer" }] });
    let request = schema_of(json!({ "pair": pair, "note": { "type": ["string", "null"] } }));
    let edits = vec![(0, in_row(0, 1, typed("3"))), (0, in_row(0, 0, typed("x")))];
    assert_eq!(reply_after(&request, edits), json!({ "pair": ["x", 3], "note": null }));
}

#[test]
fn a_tagged_union_sends_only_the_kind_that_is_chosen() {
    let kind = |tag: &str, field: &str| json!({ "type": "object", "properties": { "by": { "const": tag }, field: { "type": "string" } }, "required": ["by", field] });
    let request = schema_of(json!({ "pay": { "oneOf": [kind("card", "number"), kind("bank", "iban")] } }));
    let edits = [in_row(0, 0, Edit::Pick(0)), in_row(0, 1, typed("4242")), in_row(0, 0, Edit::Pick(1))];
    assert!(is_blocked(&request, edits.to_vec()));
    let edits = edits.into_iter().chain([in_row(0, 2, typed("DE89"))]).map(|edit| (0, edit));
    assert_eq!(reply_after(&request, edits.collect()), json!({ "pay": { "by": "bank", "iban": "DE89" } }));
}

#[test]
fn a_rule_of_the_whole_list_or_map_holds() {
    let twice = |fields: usize| {
        let row =
            |key| [Edit::AddRow].into_iter().chain((0..fields).map(move |at| in_row(key, at, typed("same"))));
        Vec::from_iter(row(0).chain(row(1)))
    };
    let list =
        |is_set| json!({ "a": { "type": "array", "items": { "type": "string" }, "uniqueItems": is_set } });
    assert_eq!([true, false].map(|is_set| is_blocked(&schema_of(list(is_set)), twice(1))), [true, false]);
    let map = json!({ "a": { "type": "object", "additionalProperties": { "type": "string" } } });
    assert!(is_blocked(&schema_of(map), twice(2)));
}

#[test]
fn a_type_that_contains_itself_is_json_that_is_checked() {
    let next = json!({ "$ref": "#/$defs/Node" });
    let node = json!({ "type": "object", "properties": { "next": next, "n": { "type": "integer" } } });
    let request =
        request_in("", json!({ "properties": { "node": next }, "$defs": { "Node": node } })).unwrap();
    let Kind::List(group) = &request.set.asks()[0].kind else { panic!("its first level has no fields") };
    assert_eq!(group.items.asks()[0].kind.name(), "ask_text");
    assert!(is_blocked(&request, vec![in_row(0, 0, typed(r#"{"n": "one"}"#))]));
    let edits = vec![(0, in_row(0, 0, typed(r#"{"next": {"n": 1}}"#)))];
    assert_eq!(reply_after(&request, edits), json!({ "node": { "next": { "next": { "n": 1 } } } }));
}

#[test]
fn a_title_that_repeats_its_key_shows_once() {
    let schema = json!({ "properties": { "order_id": { "type": "string", "title": "Order Id" } } });
    let call = json!({ "toolName": "ship", "input": { "order_id": "7" }, "inputSchema": schema });
    let request = request_in("", call).unwrap();
    let ask = &request.set.asks()[0];
    assert_eq!((ask.prompt.as_str(), &ask.help), ("order_id", &None));
}

#[test]
fn references_that_double_at_each_level_end_quickly() {
    let level = |at: usize| {
        let next = json!({ "$ref": format!("#/$defs/{}", at + 1) });
        (
            at.to_string(),
            json!({ "type": "object", "properties": Value::from_iter((0..30).map(|key| (format!("k{key}"), next.clone()))) }),
        )
    };
    let mut definitions = Value::from_iter((0..40).map(level));
    definitions["40"] = json!({ "type": "string" });
    let request = request_in("json-schema", json!({ "$ref": "#/$defs/0", "$defs": definitions })).unwrap();
    assert!(request.set.as_value().to_string().len() < 8 << 20);
}
