use askpanel_core::draft;
use askpanel_core::form::{Edit, Mark, Outcome};
use serde_json::json;

use crate::*;

/// As format 1 wrote it. Every later release must open this.
const FORMAT_1: &str = r#"{"v":1,"savedAt":1000,"entries":{"strategy":{"picks":[1],"note":"why"},"traffic":{"number":15.0},"replicas":{"text":"6"},"fixes":{"verdicts":[true,null]},"signals":{"picks":[2,0,1],"mark":"skip"},"banner":{"unreadable":"tael","mark":"later"},"migrate":{"flag":false}}}"#;

#[test]
fn opens_format_1_whole() {
    let mut form = form_of(release());
    draft::restore(&mut form, FORMAT_1);
    assert_eq!(form.entry_at(0).outcome, Outcome::Answered(json!("blue-green")));
    assert_eq!(form.entry_at(7).outcome, Outcome::Marked(Mark::Later));
    assert_eq!(draft::write(&form, 1000.0).unwrap(), FORMAT_1);
}

#[test]
fn keeps_its_key_and_ties_it_to_token_and_request() {
    let set = checked(single("text", json!({})));
    assert_eq!(draft::key("a", &set), "askpanel:draft:af63dc4c8601ec8c:0793b1bed44dba72");
    assert_ne!(draft::key("b", &set), draft::key("a", &set));
    assert_ne!(draft::key("a", &checked(single("text", json!({ "maxLen": 9 })))), draft::key("a", &set));
}

#[test]
fn holds_no_secret() {
    let mut form = form_of(single("text", json!({ "secret": true })));
    form.edit_at(0, typed("hunter2"));
    assert_eq!(draft::write(&form, 0.0), None);
    form.edit_at(0, Edit::Note("the old key".into()));
    assert_eq!(
        draft::write(&form, 0.0).unwrap(),
        r#"{"v":1,"savedAt":0,"entries":{"a":{"note":"the old key"}}}"#
    );
}

#[test]
fn passes_over_what_does_not_suit_its_ask() {
    let entries = json!({
        "strategy": { "picks": [3] }, "fixes": { "verdicts": [true] }, "signals": { "picks": [0, 0, 1] },
        "migrate": { "text": "yes", "mark": "later" }, "banner": 7, "gone": { "text": "x" }
    });
    let mut form = form_of(release());
    for stored in [
        json!({ "v": 1, "entries": entries }).to_string(),
        "[".into(),
        FORMAT_1.replace(r#""v":1"#, r#""v":2"#),
    ] {
        draft::restore(&mut form, &stored);
        assert_eq!(draft::write(&form, 0.0), None);
    }
}

#[test]
fn expires_after_a_week() {
    let week = 7.0 * 86_400_000.0;
    assert!(!draft::is_expired(FORMAT_1, 1000.0 + week));
    assert!(draft::is_expired(FORMAT_1, 1001.0 + week));
}

#[test]
fn keeps_what_another_tab_entered_for_other_asks() {
    let draft = |entries| json!({ "v": 1, "savedAt": 0, "entries": entries }).to_string();
    let text = |text| json!({ "text": text });
    let mut form = form_of(set_of(["both", "theirs", "cleared"].map(|id| ask(id, "text", json!({})))));
    form.edit("both", typed("ours"));
    let stored = draft(json!({ "both": text("old"), "theirs": text("new"), "cleared": text("old") }));
    assert_eq!(
        draft::update(Some(&stored), &form, &["both".into(), "cleared".into()], 0.0).unwrap(),
        draft(json!({ "both": text("ours"), "theirs": text("new") }))
    );
}

#[test]
fn a_new_round_gets_the_work_back_and_no_yes() {
    let asks = [
        ask("go", "confirm", json!({})),
        ask("plan", "document", json!({ "markdown": "# Plan", "editable": true })),
        ask("why", "text", json!({})),
    ];
    let set = set_of(asks);
    let mut entries = json!({ "go": { "flag": true, "note": "soon" }, "plan": { "document": { "approved": true, "edited": "# B" } }, "why": { "text": "because" } });
    let mut form = form_of(set);
    draft::drop_verdicts(form.set(), &mut entries);
    draft::follow(&mut form, &entries);
    assert_eq!((&form.entry_at(0).input, form.entry_at(0).note.as_str()), (&Input::Empty, "soon"));
    let plan = form.entry_at(1).input.document().unwrap();
    assert_eq!(
        (plan.approved, plan.edited.as_deref(), form.entry_at(2).input.text()),
        (None, Some("# B"), "because")
    );
}

#[test]
fn a_sealed_draft_opens_for_its_own_round_alone() {
    use askpanel_core::draft::DraftCipher;
    let seal = |scope, kind| DraftCipher::new(scope, Arc::new(checked(single(kind, json!({})))));
    let sealed = seal("token", "text").encrypt("half a thought", [7; 12], 5.0);
    assert_eq!(
        (seal("token", "text").decrypt(&sealed).as_deref(), draft::saved_at(&sealed)),
        (Some("half a thought"), Some(5.0))
    );
    assert_eq!(
        [seal("other", "text").decrypt(&sealed), seal("token", "number").decrypt(&sealed)],
        [None, None]
    );
}
