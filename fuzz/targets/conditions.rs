//! Conditions, one a line, and then edits. What shows must not depend on the order of the edits.
#![no_main]

use askpanel_core::draft;
use askpanel_core::form::{Edit, Form, Input, Mark};
use askpanel_core::json::parse;
use askpanel_core::values::DecimalMark;
use askpanel_dialects::Request;
use askpanel_fuzz::{finish, parts};
use serde_json::{Value, json};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let [conditions, edits] = parts(text);
    let options = json!([{ "id": "x", "label": "X" }, { "id": "y", "label": "Y" }]);
    let types = [
        ("ask_select", json!({ "options": options })),
        ("ask_select", json!({ "options": options, "multiple": true })),
        ("ask_confirm", json!({})),
        ("ask_number", json!({})),
        ("ask_text", json!({})),
        ("ask_date", json!({})),
        ("ask_rating", json!({ "max": 5 })),
    ];
    let ids = ["a", "b", "c", "d", "e", "f", "g"];
    let whens = [""].into_iter().chain(conditions.lines()).chain(std::iter::repeat(""));
    let ask = |((id, (name, spec)), when): ((&str, (&str, Value)), &str)| {
        let mut ask = json!({ "id": id, "type": name, "prompt": "?", "spec": spec });
        parse(when).into_iter().for_each(|when| ask["when"] = when);
        ask
    };
    let asks: Value = ids.into_iter().zip(types).zip(whens).map(ask).collect();
    let Ok(request) = Request::from_value(json!({ "specVersion": "0.1.0", "asks": asks }), None) else {
        return;
    };

    let new_form = || Form::new(request.set.clone(), DecimalMark::Point);
    let mut form = new_form();
    for pair in edits.as_bytes().chunks_exact(2) {
        let (at, value) = (usize::from(pair[0]) % ids.len(), pair[1] % 4);
        let edit = match ids[at] {
            _ if value == 3 => Edit::Toggle(Mark::Skip),
            "a" | "b" => Edit::Pick(usize::from(value % 2)),
            "c" => Edit::Set(Input::Flag(value == 1)),
            "f" => Edit::Set(Input::Text(format!("2030-01-0{value}"))),
            _ => Edit::Set(Input::Text(value.to_string())),
        };
        form.edit(ids[at], edit);
    }
    let mut restored = new_form();
    draft::restore(&mut restored, &draft::write(&form, 0.0).unwrap_or_default());
    let hidden = |form: &Form| Vec::from_iter((0..ids.len()).map(|at| form.is_hidden(at)));
    assert_eq!(hidden(&form), hidden(&restored));
    finish(&request, form);
});
