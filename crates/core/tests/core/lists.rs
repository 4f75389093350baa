use askpanel_core::{draft, validate_answers, validate_ask_set};

use crate::*;

fn guests(bounds: Value) -> Value {
    let age = with(ask("age", "number", json!({ "min": 0 })), "required", false.into());
    single("list", with(bounds, "items", json!([ask("name", "text", json!({})), age])))
}

fn in_row(key: usize, position: usize, text: &str) -> Edit {
    Edit::InRow(key, position, typed(text).into())
}

fn form_with_guests(names: &[&str]) -> Form {
    let mut form = form_of(guests(json!({})));
    for (key, name) in names.iter().enumerate() {
        form.edit("a", Edit::AddRow);
        form.edit("a", in_row(key, 0, name));
    }
    form
}

fn sent(form: &mut Form) -> Option<Value> {
    Some(form.submit(Tier::Url).ok()?[0].value().clone())
}

#[test]
fn rows_are_added_moved_removed_and_put_back() {
    let mut form = form_with_guests(&["Ash", "Birch", "Cedar"]);
    form.edit("a", in_row(1, 1, "7"));
    form.edit("a", Edit::Move(2, 0));
    let removed = form.entry_at(0).input.list()[2].clone();
    form.edit("a", Edit::RemoveRow(2));
    assert_eq!(sent(&mut form).unwrap(), json!([{ "name": "Cedar" }, { "name": "Ash" }]));
    form.edit("a", Edit::RestoreRow(0, removed));
    assert_eq!(
        sent(&mut form).unwrap(),
        json!([{ "name": "Birch", "age": 7 }, { "name": "Cedar" }, { "name": "Ash" }])
    );
}

#[test]
fn an_untouched_list_is_no_answer_and_a_blank_row_is_left_out() {
    assert_eq!(sent(&mut form_with_guests(&[])), None);
    assert_eq!(sent(&mut form_with_guests(&["", "Ash"])).unwrap(), json!([{ "name": "Ash" }]));
    let mut said_none = form_with_guests(&[]);
    said_none.edit("a", Edit::Set(Input::List(Vec::new())));
    assert_eq!(sent(&mut said_none).unwrap(), json!([]));
}

#[test]
fn a_half_filled_row_blocks_and_is_named() {
    let mut form = form_with_guests(&["Ash", ""]);
    form.edit("a", in_row(1, 1, "7"));
    assert_eq!(sent(&mut form), None);
    assert!(form.entry_at(0).fault().unwrap().to_string().starts_with("Row 2, "));
}

#[test]
fn a_draft_keeps_rows_that_are_not_yet_valid() {
    let mut form = form_with_guests(&["Ash", ""]);
    form.edit("a", in_row(1, 1, "-3"));
    let mut restored = form_with_guests(&[]);
    draft::follow(&mut restored, &draft::entries(&form, &["a".into()]));
    restored.edit("a", in_row(1, 0, "Birch"));
    assert_eq!(sent(&mut restored), None);
    restored.edit("a", Edit::InRow(1, 1, Edit::Step(3).into()));
    assert_eq!(sent(&mut restored).unwrap()[0], json!({ "name": "Ash" }));
}

#[test]
fn a_value_keeps_the_rules_of_the_list_and_of_its_items() {
    let set = guests(json!({ "min": 1, "max": 2 }));
    let one = json!({ "name": "Ash" });
    assert!(takes(&set, json!([one, { "name": "Birch", "age": 0 }])));
    let wrong = [
        json!([]),
        json!([one, one, one]),
        json!([{ "age": 3 }]),
        json!([{ "name": "Ash", "age": -1 }]),
        json!([{ "name": "Ash", "other": 1 }]),
        json!([{}]),
        json!(["Ash"]),
        one,
    ];
    for value in wrong {
        assert!(!takes(&set, value.clone()), "{value}");
    }
}

#[test]
fn limits_and_misfits_are_refused_by_name() {
    let error = |set: Value| validate_ask_set(&set).errors.first().map(|error| error.message.clone());
    let nested = |depth| {
        let list = |inner, _| ask("a", "list", json!({ "items": [inner] }));
        set_of([(0..depth).fold(ask("a", "text", json!({})), list)])
    };
    assert_eq!(error(nested(4)), None);
    assert!(error(nested(5)).unwrap().contains("limit of 4"));
    let ranked = json!({ "items": [ask("r", "rank", json!({ "items": choices("a b") }))] });
    assert!(error(single("list", ranked)).unwrap().contains("outside the list"));

    let answers = |rows| json!([{ "id": "a", "type": "ask_list", "status": "answered", "value": vec![json!({ "name": "A" }); rows] }]);
    let set = checked(guests(json!({})));
    assert!(validate_answers(&set, &answers(1000)).is_ok());
    assert!(validate_answers(&set, &answers(1001)).to_string().contains("1000"));
}
