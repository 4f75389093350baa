use askpanel_core::Tier;
use askpanel_core::form::{Blocked, Delivered, Edit, Form, Input, Mark, Outcome};
use serde_json::{Value, json};

use crate::*;

fn outcome(kind: &str, spec: Value, edits: impl IntoIterator<Item = Edit>) -> Outcome {
    let mut form = form_of(single(kind, spec));
    edits.into_iter().for_each(|edit| form.edit_at(0, edit));
    form.entry_at(0).outcome.clone()
}

/// The status and value of each answer.
fn sent(form: &mut Form) -> Value {
    form.submit(Tier::Url)
        .unwrap()
        .iter()
        .map(|answer| json!([answer.status().as_str(), answer.value()]))
        .collect()
}

fn fault(form: &Form) -> Option<String> {
    form.entry_at(0).fault().map(|fault| fault.to_string())
}

#[test]
fn starts_with_nothing_answered_even_where_the_agent_guessed() {
    let mut form = form_of(release());
    assert_eq!(form.progress().settled, 0);
    let open = [0, 1, 2, 3, 4, 5, 6, 8].map(|at| form.id_at(at)).to_vec();
    assert_eq!(form.submit(Tier::Url), Err(Blocked { invalid: vec![], open }));
    form.edit_at(2, Edit::Set(form.suggestion("replicas").unwrap().clone()));
    form.skip_open();
    let mut expected = vec![json!(["declined", null]); 10];
    expected[2] = json!(["answered", 6]);
    assert_eq!(sent(&mut form), json!(expected));
}

#[test]
fn writes_answers_in_the_form_of_the_spec() {
    let mut form = form_of(single("confirm", json!({})));
    form.edit_at(0, Edit::Set(Input::Flag(false)));
    form.edit_at(0, Edit::Note(" not on a Friday\n".into()));
    assert_eq!(
        serde_json::to_string(&form.submit(Tier::Apps).unwrap()).unwrap(),
        r#"[{"id":"a","type":"ask_confirm","status":"answered","value":false,"meta":{"tier":"apps","specVersion":"0.1.0","note":"not on a Friday"}}]"#
    );
}

#[test]
fn a_multiple_choice_is_in_option_order_and_unticking_is_not_choosing_none() {
    let spec = || json!({ "options": choices("x y z"), "multiple": true });
    assert_eq!(outcome("select", spec(), [2, 1, 0, 1].map(Edit::Pick)), Outcome::Answered(json!(["x", "z"])));
    assert_eq!(outcome("select", spec(), [1, 1].map(Edit::Pick)), Outcome::Open);
    assert_eq!(outcome("select", spec(), [Edit::Set(Input::Picks(vec![]))]), Outcome::Answered(json!([])));
}

#[test]
fn a_ranking_is_answered_by_moving_or_keeping() {
    let spec = || json!({ "items": choices("x y z") });
    assert_eq!(outcome("rank", spec(), [Edit::Move(0, 0)]), Outcome::Answered(json!(["x", "y", "z"])));
    assert_eq!(
        outcome("rank", spec(), [Edit::Move(0, 2), Edit::Move(1, 0)]),
        Outcome::Answered(json!(["z", "y", "x"]))
    );
    assert_eq!(outcome("rank", spec(), [Edit::Move(0, 3)]), Outcome::Open);
}

#[test]
fn a_review_needs_a_verdict_on_every_hunk() {
    let spec = || files(&["h1 h2", "h3"]);
    assert!(matches!(outcome("code_diff", spec(), [Edit::Decide(1, true)]), Outcome::Invalid(_)));
    assert_eq!(outcome("code_diff", spec(), [Edit::Decide(1, true), Edit::Decide(1, true)]), Outcome::Open);
    assert_eq!(
        outcome("code_diff", spec(), [Edit::Decide(1, true), Edit::DecideRest(false)]),
        Outcome::Answered(json!({ "accepted": ["h2"], "rejected": ["h1", "h3"] }))
    );
}

#[test]
fn steps_stay_in_range_and_free_of_noise() {
    for (spec, start, steps, value) in [
        (json!({ "step": 0.1 }), "0.2", 1, json!(0.3)),
        (json!({ "min": 3 }), "", 1, json!(3)),
        (json!({ "max": 5 }), "4.5", 10, json!(5)),
        (json!({ "integer": true, "step": 0.5, "min": 0.5 }), "2", -5, json!(1)),
    ] {
        assert_eq!(outcome("number", spec, [typed(start), Edit::Step(steps)]), Outcome::Answered(value));
    }
}

#[test]
fn skipping_keeps_the_input_and_editing_takes_the_skip_back() {
    let mut form = form_of(set_of([with(ask("a", "text", json!({})), "required", json!(false))]));
    form.edit_at(0, typed("draft"));
    form.edit_at(0, Edit::Toggle(Mark::Later));
    assert_eq!(sent(&mut form), json!([["deferred", null]]));
    form.edit_at(0, Edit::Toggle(Mark::Later));
    assert_eq!(sent(&mut form), json!([["answered", "draft"]]));
    form.edit_at(0, Edit::Toggle(Mark::Skip));
    form.edit_at(0, typed("final"));
    assert_eq!(sent(&mut form), json!([["answered", "final"]]));
    assert_eq!(outcome("text", json!({}), [Edit::Toggle(Mark::Later)]), Outcome::Open);
}

#[test]
fn a_fault_shows_after_leaving_and_goes_once_mended() {
    let mut form = form_of(single("number", json!({ "min": 10 })));
    form.edit_at(0, Edit::Leave);
    form.edit_at(0, typed("1"));
    assert_eq!(fault(&form), None);
    form.edit_at(0, Edit::Leave);
    assert_eq!(fault(&form).unwrap(), "Enter 10 or more.");
    form.edit_at(0, typed("12"));
    form.edit_at(0, typed("1"));
    assert_eq!(fault(&form), None);
    assert_eq!(form.submit(Tier::Url), Err(Blocked { invalid: vec!["a".into()], open: vec![] }));
    assert_eq!(fault(&form).unwrap(), "Enter 10 or more.");
}

#[test]
fn declining_all_sends_notes_but_no_values() {
    let mut form = form_of(single("text", json!({})));
    form.edit_at(0, typed("draft"));
    form.edit_at(0, Edit::Note("ask my lead".into()));
    let answer = &form.decline_all(None, Tier::Url)[0];
    assert_eq!(
        (answer.status().as_str(), answer.value(), answer.note()),
        ("declined", &Value::Null, Some("ask my lead"))
    );
}

#[test]
fn a_typed_number_keeps_its_meaning_when_the_language_changes() {
    let mut form = form_of(single("number", json!({})));
    form.edit_at(0, typed("1.234"));
    form.set_decimal_mark(askpanel_core::values::DecimalMark::Comma);
    assert_eq!(sent(&mut form), json!([["answered", 1.234]]));
}

#[test]
fn recalls_valid_answers_in_the_order_of_the_asks() {
    let optional = with(ask("a", "text", json!({})), "required", json!(false));
    let mut form = form_of(set_of([optional, ask("b", "select", json!({ "options": choices("x y") }))]));
    form.edit_at(0, typed("a draft"));
    let given = |value| json!([{ "id": "b", "type": "ask_select", "status": "answered", "value": value }]);
    assert!(form.show_delivered(&given("z"), Tier::Apps).is_none());
    assert_eq!(form.answers_so_far(Tier::Apps)[0].value(), "a draft");

    let Delivered { answers, unsent } = form.show_delivered(&given("y"), Tier::Apps).unwrap();
    assert_eq!(answers.iter().map(|answer| answer.status().as_str()).collect::<Vec<_>>(), ["answered"]);
    assert_eq!(unsent.iter().map(|entered| &entered["value"]).collect::<Vec<_>>(), ["a draft"]);
    assert_eq!(form.entry_at(0).input, Input::Empty);
}

#[test]
fn recalls_what_an_earlier_release_took_and_today_s_rules_refuse() {
    let options = json!([{ "id": "x", "label": "X", "freeText": true }]);
    let mut form = form_of(single("select", json!({ "options": options })));
    let stored = json!([{ "id": "a", "type": "ask_select", "status": "answered", "value": "x" }]);
    assert!(!askpanel_core::validate_answers(form.set(), &stored).is_ok());
    assert_eq!(form.show_delivered(&stored, Tier::Url).unwrap().answers[0].value(), "x");
}

#[test]
fn an_address_is_encoded_for_a_person_and_never_for_a_program() {
    for (format, text, sent) in [
        ("uri", " https://example.org/a%20b ", Ok("https://example.org/a%20b")),
        ("uri", "https://zoë@例え.jp:1/é#é", Ok("https://zo%C3%AB@xn--r8jz45g.jp:1/%C3%A9#%C3%A9")),
        ("uri", "urn:café", Ok("urn:caf%C3%A9")),
        ("uri", "http://[::1]/é", Ok("http://[::1]/%C3%A9")),
        ("email", "a@ＢÜCHER.de", Ok("a@xn--bcher-kva.de")),
        ("email", "a@ü.de/x", Err("“ü.de/x” is not a valid domain name.")),
        ("email", "é", Err("Write it like name@example.com")),
    ] {
        let mut form = form_of(single("text", json!({ "format": format })));
        form.edit_at(0, typed(text));
        match (&form.entry_at(0).outcome, sent) {
            (Outcome::Answered(value), Ok(sent)) => assert_eq!(value, sent),
            (Outcome::Invalid(fault), Err(words)) => assert_eq!(fault.to_string(), words),
            (outcome, _) => panic!("{text}: {outcome:?}"),
        }
        let raw = json!([{ "id": "a", "type": "ask_text", "status": "answered", "value": text }]);
        assert!(!askpanel_core::validate_answers(form.set(), &raw).is_ok(), "{text}");
    }
}
