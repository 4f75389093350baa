use askpanel_core::form::{Mark, Progress, spans};
use askpanel_core::limits::MAX_TESTS;
use askpanel_core::tiers::{Interview, relay_text};
use askpanel_core::{Span, Status, draft, validate_answers, validate_ask_set};
use proptest::prelude::*;
use proptest::sample::select;

use crate::*;

fn when(id: &str, condition: Value) -> Value {
    with(ask(id, "text", json!({})), "when", condition)
}

fn hidden(form: &Form) -> Vec<bool> {
    (0..form.set().asks().len()).map(|position| form.is_hidden(position)).collect()
}

/// `storage` is a choice, `port` hangs on it, and `why` on that.
fn chain() -> Value {
    set_of([
        ask("storage", "select", json!({ "options": choices("pg none") })),
        when("port", json!({ "ask": "storage", "is": "pg" })),
        when("why", json!({ "ask": "port" })),
    ])
}

#[test]
fn each_comparison_holds_for_what_it_says_and_never_for_no_answer() {
    let one = || ask("a", "select", json!({ "options": choices("x y z") }));
    let many = || ask("a", "select", json!({ "options": choices("x y z"), "multiple": true }));
    let plain = |kind| ask("a", kind, json!({}));
    for (tested, test, holds, fails) in [
        (one(), json!({ "is": "x" }), json!("x"), json!("y")),
        (one(), json!({ "isNot": "x" }), json!("y"), json!("x")),
        (one(), json!({ "in": ["x", "z"] }), json!("z"), json!("y")),
        (one(), json!({ "includes": "x", "is": null }), json!("x"), json!("y")),
        (many(), json!({ "includes": "y" }), json!(["x", "y"]), json!([])),
        (many(), json!({ "is": ["z", "x"] }), json!(["x", "z"]), json!(["x"])),
        (plain("confirm"), json!({ "is": false }), json!(false), json!(true)),
        (plain("confirm"), json!({ "is": "True" }), json!(true), json!(false)),
        (plain("number"), json!({ "is": 7.0 }), json!(7), json!(8)),
        (plain("number"), json!({ "atLeast": "3" }), json!(3), json!(2.5)),
        (plain("rating"), json!({ "atMost": 2 }), json!(2), json!(3)),
        (plain("text"), json!({ "includes": "urgent" }), json!("very urgent"), json!("later")),
        (plain("date"), json!({ "atLeast": "2027-03-01" }), json!("2027-03-01"), json!("2027-02-28")),
    ] {
        let set = set_of([tested.clone(), when("b", with(test.clone(), "ask", "a".into()))]);
        assert_eq!(validate_ask_set(&set), Report::default(), "{test}");
        assert!(form_of(set.clone()).is_hidden(1), "{test}");
        for (value, is_hidden) in [(holds, false), (fails, true)] {
            let mut form = form_of(set.clone());
            form.prefill(&json!([{ "id": "a", "status": "answered", "value": value }]));
            assert_eq!((form.progress().settled, form.is_hidden(1)), (1, is_hidden), "{test} on {value}");
        }
    }
}

#[test]
fn a_branch_keeps_its_entries_and_sends_none_of_them_while_hidden() {
    let mut form = form_of(chain());
    assert_eq!(form.progress(), Progress { settled: 0, total: 1 });
    form.edit("storage", Edit::Pick(0));
    form.edit("port", typed("5432"));
    form.edit("port", Edit::Note("private".into()));
    assert_eq!((hidden(&form), form.progress()), (vec![false; 3], Progress { settled: 2, total: 3 }));

    form.edit("storage", Edit::Pick(1));
    assert_eq!(
        (hidden(&form), form.progress()),
        (vec![false, true, true], Progress { settled: 1, total: 1 })
    );
    let answers = form.submit(Tier::Url).unwrap();
    let meta = json!({ "tier": "url", "specVersion": "0.1.0", "hidden": true });
    assert_eq!((answers[1].status(), &answers[1].as_value()["meta"]), (Status::Declined, &meta));
    for sent in [answers, form.answers_so_far(Tier::Url), form.decline_all(None, Tier::Url)] {
        assert!(!["5432", "private"].iter().any(|typed| json!(sent).to_string().contains(typed)));
    }

    let mut reloaded = form_of(chain());
    draft::restore(&mut reloaded, &draft::write(&form, 0.0).unwrap());
    reloaded.edit("storage", Edit::Pick(0));
    assert_eq!((reloaded.entry_at(1).input.text(), hidden(&reloaded)), ("5432", vec![false; 3]));
    reloaded.edit("storage", Edit::Toggle(Mark::Skip));
    assert_eq!(hidden(&reloaded), [false, true, true]);
}

#[test]
fn the_validator_refuses_a_value_for_a_hidden_ask_and_does_not_miss_one() {
    let answer = |id, kind, value| json!({ "id": id, "type": kind, "status": "answered", "value": value });
    let check = |answers| validate_answers(&checked(chain()), &answers).errors;
    assert_eq!(check(json!([answer("storage", "ask_select", "none")])), []);
    assert_eq!(paths(&check(json!([answer("storage", "ask_select", "pg")]))), [""]);
    let errors = check(json!([
        answer("why", "ask_text", "x"),
        answer("port", "ask_text", "1"),
        answer("storage", "ask_select", "none")
    ]));
    assert_eq!(paths(&errors), ["/0/status", "/1/status"]);
}

#[test]
fn a_condition_that_cannot_be_read_is_a_warning_and_hides_nothing() {
    for (condition, path) in [
        (json!({ "ask": "later" }), "/ask"),
        (json!({ "ask": "b" }), "/ask"),
        (json!({ "ask": "a", "is": "typo" }), "/is"),
        (json!({ "ask": "a", "equals": "x" }), "/equals"),
        (json!({ "ask": "a", "atLeast": 1 }), "/atLeast"),
        (json!({ "any": [{ "ask": "a" }, { "ask": "a", "in": [] }] }), "/any/1/in"),
        (json!({ "ask": "a", "is": "x", "isNot": "x" }), ""),
        (json!({ "all": [] }), ""),
        (json!("a == x"), ""),
    ] {
        let first = ask("a", "select", json!({ "options": choices("x") }));
        let form = form_of(set_of([first, when("b", condition), ask("later", "text", json!({}))]));
        assert_eq!(paths(form.set().warnings()), [format!("/asks/1/when{path}")]);
        assert!(!form.is_hidden(1));
    }
}

#[test]
fn a_condition_has_a_limit() {
    let report = |tests| {
        validate_ask_set(&set_of([
            ask("a", "text", json!({})),
            when("b", json!({ "all": [{ "any": vec![json!({ "ask": "a" }); tests] }] })),
        ]))
    };
    assert_eq!(report(MAX_TESTS), Report::default());
    assert!(report(MAX_TESTS + 1).to_string().contains("limit of 1000"));
}

#[test]
fn native_forms_pass_over_a_hidden_ask_and_relayed_text_says_when_to_ask() {
    let (set, mut interview) = (checked(chain()), Interview::default());
    interview.take_reply(&set, &json!({ "action": "accept", "content": { "value": "none" } }), 5_000);
    assert_eq!(interview.next_form(&set, 2, true), None);
    assert_eq!(validate_answers(&set, &json!(interview.answers)), Report::default());
    assert!(relay_text(&set).contains("Ask this only if the answer to question 1 is “PG”."));
}

#[test]
fn only_asks_of_one_branch_share_a_row() {
    let branch = |id| when(id, json!({ "ask": "a" }));
    let set =
        checked(set_of([ask("a", "text", json!({})), branch("b"), branch("c"), ask("d", "text", json!({}))]));
    assert_eq!(spans(&set), [Span::Full, Span::Half, Span::Half, Span::Full]);
}

const COUNT: usize = 8;

/// On any ask, also a later one, and with any operand, also one that does not suit it.
fn any_condition() -> impl Strategy<Value = Value> {
    let comparisons = json!([{}, {}, { "is": "x" }, { "isNot": "y" }, { "in": ["x", "y"] }, { "includes": "x" }, { "is": true }, { "atLeast": 3 }, { "atMost": 7 }]);
    let comparisons = select(comparisons.as_array().unwrap().clone());
    let test =
        (0..COUNT / 2 + 1, comparisons).prop_map(|(at, test)| with(test, "ask", at.to_string().into()));
    test.prop_recursive(2, 5, 3, |inner| {
        (select(vec!["all", "any"]), prop::collection::vec(inner, 1..3))
            .prop_map(|(key, parts)| json!({ key: parts }))
    })
}

fn any_branching_set() -> impl Strategy<Value = Value> {
    let options = || choices("x y z");
    let types = select(vec![
        ("select", json!({ "options": options() })),
        ("select", json!({ "options": options(), "multiple": true })),
        ("matrix", json!({ "options": options(), "rows": choices("r s") })),
        ("confirm", json!({})),
        ("number", json!({})),
        ("text", json!({ "initial": "x" })),
    ]);
    prop::collection::vec((types, prop::option::weighted(0.7, any_condition()), any::<bool>()), COUNT)
        .prop_map(|asks| {
            set_of(asks.into_iter().enumerate().map(|(at, ((kind, spec), condition, required))| {
                with(
                    with(ask(&at.to_string(), kind, spec), "when", condition.into()),
                    "required",
                    required.into(),
                )
            }))
        })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn whatever_is_submitted_validates_and_no_hidden_ask_has_a_value(
        set in any_branching_set(),
        edits in prop::collection::vec((0..COUNT, any_edit()), 0..120),
    ) {
        let mut form = form_of(set.clone());
        edits.into_iter().for_each(|(position, edit)| form.edit_at(position, edit));
        // Evaluated all at once, the conditions come to the same as edit by edit.
        let mut reloaded = form_of(set.clone());
        draft::restore(&mut reloaded, &draft::write(&form, 0.0).unwrap_or_default());
        prop_assert_eq!((hidden(&reloaded), reloaded.progress()), (hidden(&form), form.progress()));
        let settled = form.shown_entries().filter(|(_, entry)| entry.is_settled()).count();
        prop_assert_eq!(form.progress(), Progress { settled, total: form.shown_entries().count() });

        for id in form.blocked().invalid {
            form.edit(&id, Edit::Toggle(Mark::Skip));
        }
        form.skip_open();
        let answers = form.submit(Tier::Url).unwrap();
        prop_assert_eq!(validate_answers(&checked(set), &json!(answers)), Report::default());
        for (answer, is_hidden) in answers.iter().zip(hidden(&form)) {
            prop_assert_eq!(answer.is_hidden(), is_hidden);
            prop_assert!(!is_hidden || (answer.value().is_null() && answer.note().is_none()));
        }
    }
}

#[test]
fn a_condition_can_test_one_row_of_a_matrix() {
    let set: Value =
        serde_json::from_str(include_str!("../../../../tests/inputs/matrix-follow-up.json")).unwrap();
    let asks_for_crop = |north, south| {
        let mut form = form_of(set.clone());
        form.edit("beds", Edit::PickIn(0, Some(north)));
        form.edit("beds", Edit::PickIn(1, Some(south)));
        !form.is_hidden(1)
    };
    assert_eq!([asks_for_crop(1, 0), asks_for_crop(0, 1)], [true, false]);

    let mut misspelt = set.clone();
    misspelt["asks"][1]["when"]["row"] = "nort".into();
    assert_eq!(paths(&askpanel_core::validate_ask_set(&misspelt).warnings[1..]), ["/asks/1/when/row"]);
}
