//! What a form says has changed, and what it keeps when its set is replaced.

use askpanel_core::draft;
use askpanel_core::form::AskId;
use proptest::prelude::*;

use crate::*;

fn texts(ids: &[&str]) -> Vec<Value> {
    ids.iter().map(|id| ask(id, "text", json!({}))).collect()
}

#[test]
fn a_new_set_keeps_the_entries_of_unchanged_asks_wherever_they_moved() {
    let ids = ["removed", "moved", "reworded", "kept"];
    let mut form = form_of(set_of(texts(&ids)));
    for id in ids {
        form.edit(id, typed(id));
    }
    let mut asks = texts(&["new", "reworded", "kept", "moved"]);
    asks[1]["prompt"] = "And now?".into();

    let changed = form.replace_set(Arc::new(checked(set_of(asks))));
    assert_eq!(changed, ["new", "reworded", "removed"].map(AskId::from));
    let entered: Vec<_> = form.entries().map(|(ask, entry)| (ask.id.as_str(), entry.input.text())).collect();
    assert_eq!(entered, [("new", ""), ("reworded", ""), ("kept", "kept"), ("moved", "moved")]);
    assert_eq!((form.position("moved"), form.entry("removed"), form.progress().settled), (Some(3), None, 2));
    assert_eq!(form.ask("reworded").unwrap().prompt, "And now?");
    assert_eq!(form.replace_set(form.set().clone()), []);
}

#[derive(Clone, Debug)]
enum Action {
    Edit(usize, Edit),
    SkipOpen,
    RejectUndecided,
    SetDecimalMark(DecimalMark),
    SaveDraft,
    RestoreDraft,
}

fn any_action() -> impl Strategy<Value = Action> {
    let whole_form = vec![
        Action::SkipOpen,
        Action::RejectUndecided,
        Action::SetDecimalMark(DecimalMark::Point),
        Action::SetDecimalMark(DecimalMark::Comma),
        Action::SaveDraft,
        Action::RestoreDraft,
    ];
    prop_oneof![
        8 => (0..11usize, any_edit()).prop_map(|(position, edit)| Action::Edit(position, edit)),
        1 => (0..11usize).prop_map(|position| Action::Edit(position, Edit::Leave)),
        2 => prop::sample::select(whole_form),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_reported_asks_are_exactly_those_whose_entries_differ(actions in prop::collection::vec(any_action(), 0..60)) {
        let (mut form, mut saved) = (form_of(release()), String::new());
        for action in actions {
            let before = form.clone();
            let reported = match action {
                Action::Edit(position, edit) => form.edit(&form.id_at(position), edit),
                Action::SkipOpen => form.skip_open(),
                Action::RejectUndecided => form.reject_undecided(),
                Action::SetDecimalMark(mark) => form.set_decimal_mark(mark),
                Action::RestoreDraft => draft::restore(&mut form, &saved),
                Action::SaveDraft => {
                    saved = draft::write(&form, 0.0).unwrap_or_default();
                    continue;
                }
            };
            let differing = form.entries().filter(|(ask, entry)| before.entry(&ask.id) != Some(entry));
            prop_assert_eq!(reported, differing.map(|(ask, _)| AskId::from(ask.id.as_str())).collect::<Vec<_>>());
            prop_assert_eq!(form.progress().settled, form.entries().filter(|(_, entry)| entry.is_settled()).count());
        }
    }
}
