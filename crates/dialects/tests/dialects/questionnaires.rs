use askpanel_core::draft;
use askpanel_core::form::{Edit, Input};
use askpanel_core::tiers::Interview;

use crate::*;

fn question(text: &str, labels: &[&str]) -> Value {
    let options: Value = labels.iter().map(|label| json!({ "label": label, "description": "d" })).collect();
    json!({ "question": text, "header": "H", "options": options })
}

fn of(questions: impl IntoIterator<Item = Value>) -> Value {
    json!({ "questions": questions.into_iter().collect::<Value>() })
}

/// A single choice whose first option has a preview, a multiple choice, and a third question.
fn three() -> Value {
    let mut first = question("DB?", &["Postgres", "SQLite"]);
    first["options"][0]["preview"] = "`a`\n\"b\"".into();
    of([
        first,
        with(question("Use?", &["Auth", "Logs"]), "multiSelect", json!(true)),
        question("Go?", &["Now", "Later"]),
    ])
}

fn mixed() -> Vec<(usize, Edit)> {
    vec![
        (0, Edit::Pick(0)),
        (0, Edit::Note("soon".into())),
        (1, Edit::Type(2, " Mail ".into())),
        (1, Edit::Pick(1)),
        (1, Edit::Pick(0)),
    ]
}

#[test]
fn pi_replies_are_as_pi_writes_them() {
    let request = request_in("pi", three()).unwrap();
    assert_eq!(
        reply_after(&request, mixed()).to_string(),
        r#"{"content":[{"type":"text","text":"User has answered your questions: \"DB?\"=\"Postgres\". selected preview: `a`\n\"b\". user notes: soon. \"Use?\"=\"Auth, Logs, Mail\". You can now continue with the user's answers in mind."}],"details":{"answers":[{"questionIndex":0,"question":"DB?","kind":"option","answer":"Postgres","preview":"`a`\n\"b\"","notes":"soon"},{"questionIndex":1,"question":"Use?","kind":"multi","answer":null,"selected":["Auth","Logs","Mail"]}],"cancelled":false}}"#
    );
    assert_eq!(
        reply_after(
            &request,
            vec![
                (0, Edit::Type(2, "lost?".into())),
                (0, Edit::Pick(1)),
                (2, Edit::Type(2, " at \"5\" ".into()))
            ]
        )
        .to_string(),
        r#"{"content":[{"type":"text","text":"User has answered your questions: \"DB?\"=\"SQLite\". \"Go?\"=\"at \"5\"\". You can now continue with the user's answers in mind."}],"details":{"answers":[{"questionIndex":0,"question":"DB?","kind":"option","answer":"SQLite"},{"questionIndex":2,"question":"Go?","kind":"custom","answer":"at \"5\""}],"cancelled":false}}"#
    );
    assert_eq!(
        reply_after(&request, vec![]).to_string(),
        r#"{"content":[{"type":"text","text":"User declined to answer questions"}],"details":{"answers":[],"cancelled":true}}"#
    );
}

#[test]
fn pi_refuses_with_its_own_texts_and_the_first_failure_wins() {
    let fine = |text| question(text, &["a", "b"]);
    let mut previewed = with(fine("q"), "multiSelect", json!(true));
    previewed["options"][1]["preview"] = "p".into();
    for (questions, code, text) in [
        (vec![], "no_questions", "At least one question is required"),
        (vec![fine("q"); 5], "too_many_questions", "At most 4 questions are allowed per invocation"),
        (
            vec![question("q", &["Other"]), fine(" q ")],
            "duplicate_question",
            "Question text must be unique within an invocation",
        ),
        (vec![question("q", &["Other"])], "empty_options", "Each question requires at least 2 options"),
        (vec![question("q", &[" ", "Next"])], "invalid_label", "Option label must not be empty"),
        (
            vec![question("q", &["a", " Type something. "])],
            "reserved_label",
            "Option label is reserved (Other, Type something., Next)",
        ),
        (
            vec![question("q", &["a", "a "])],
            "duplicate_option_label",
            "Option labels must be unique within a question",
        ),
        (vec![previewed], "preview_on_multiselect", "preview is only supported on single-select questions"),
    ] {
        let reply = Dialect::Pi.refusal(&request_in("pi", of(questions)).unwrap_err()).unwrap();
        let expected = format!(
            r#"{{"content":[{{"type":"text","text":"Error: {text}"}}],"details":{{"answers":[],"cancelled":true,"error":"{code}"}}}}"#
        );
        assert_eq!(reply.to_string(), expected);
    }
}

#[test]
fn pi_counts_grapheme_clusters_and_repairs_nothing() {
    let family = "👨‍👩‍👧";
    let request = |header: usize, label: usize| {
        of([with(question("q", &["other", &family.repeat(label)]), "header", family.repeat(header).into())])
    };
    assert_eq!(
        request_in("pi", request(16, 60)).unwrap().set.as_value()["asks"][0]["spec"]["options"][0]["label"],
        "other"
    );
    assert_eq!(
        paths(&request_in("pi", request(17, 61)).unwrap_err().errors),
        ["/questions/0/header", "/questions/0/options/1/label"]
    );
    assert_eq!(
        paths(&request_in("pi", of([question("q", &["a", "b", "c", "d", "e"])])).unwrap_err().errors),
        ["/questions/0/options"]
    );
    assert_eq!(
        paths(
            &request_in("pi", json!({ "questions": three()["questions"].to_string() })).unwrap_err().errors
        ),
        ["/questions"]
    );
}

#[test]
fn the_other_agents_get_their_own_formats() {
    let reply = |dialect, edits| reply_after(&request_in(dialect, three()).unwrap(), edits);
    let input = json!({
        "questions": three()["questions"],
        "answers": { "DB?": "Postgres", "Use?": "Auth, Logs, Mail" },
        "annotations": { "DB?": { "preview": "`a`\n\"b\"", "notes": "soon" } },
    });
    assert_eq!(reply("claude", mixed()), json!({ "behavior": "allow", "updatedInput": input }));
    assert_eq!(
        reply("claude", vec![]),
        json!({ "behavior": "deny", "message": "User declined to answer questions" })
    );
    assert_eq!(
        reply("gemini", mixed()),
        json!({ "answers": { "0": "Postgres. user notes: soon", "1": "Auth, Logs, Mail" } })
    );
    assert_eq!(reply("gemini", vec![]), "User dismissed ask_user dialog without answering.");
    assert_eq!(
        reply("opencode", mixed()),
        json!({ "answers": [["Postgres", "user notes: soon"], ["Auth", "Logs", "Mail"], []] })
    );
    assert_eq!(reply("opencode", vec![]), "The user dismissed this question");
    let unanswered = || vec![(0, Edit::Pick(0)), (2, Edit::Note("ask Ada".into()))];
    assert_eq!(reply("gemini", unanswered())["answers"]["2"], "(no answer). user notes: ask Ada");
    assert_eq!(reply("codex", unanswered())["answers"]["q3"]["answers"], json!(["user_note: ask Ada"]));
    assert_eq!(reply("pi", unanswered())["details"]["answers"].as_array().unwrap().len(), 1);
    assert_eq!(reply("", mixed()), reply("pi", mixed()));
}

#[test]
fn each_agent_has_fields_of_its_own() {
    let named = |id: &str| with(question(id, &["a", "b"]), "id", id.into());
    let codex =
        request_in("codex", of([named("x"), with(named("y"), "isSecret", json!(true)), named("z")])).unwrap();
    let edits = vec![(0, Edit::Pick(0)), (0, Edit::Note("n".into())), (1, Edit::Type(2, "hunter2".into()))];
    let answers = json!({ "x": { "answers": ["a", "user_note: n"] }, "y": { "answers": ["None of the above", "user_note: hunter2"] }, "z": { "answers": [] } });
    assert_eq!(reply_after(&codex, edits.clone()), json!({ "answers": answers }));
    let mut form = Form::new(codex.set.clone(), DecimalMark::Point);
    edits.into_iter().for_each(|(index, edit)| form.edit_at(index, edit));
    assert!(!draft::write(&form, 0.0).unwrap().contains("hunter2"));

    let of_type = |kind: &str| json!({ "question": kind, "header": "H", "type": kind, "placeholder": "p" });
    let gemini = request_in("gemini", of([of_type("yesno"), of_type("text")])).unwrap();
    let edits = vec![(0, Edit::Set(Input::Flag(false))), (1, typed("hi"))];
    assert_eq!(reply_after(&gemini, edits), json!({ "answers": { "0": "No", "1": "hi" } }));

    let closed = with(with(question("q", &["a", "Other"]), "custom", json!(false)), "multiple", json!(true));
    let spec = request_in("opencode", of([closed])).unwrap().set.as_value()["asks"][0]["spec"].clone();
    assert_eq!(
        (spec["options"][1]["label"].clone(), spec["options"].get(2), spec["multiple"].clone()),
        (json!("Other"), None, json!(true))
    );
}

#[test]
fn a_typed_row_needs_its_text_on_every_tier() {
    let request = request_in("questions", of([question("q", &["a", "b"])])).unwrap();
    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    form.edit_at(0, Edit::Pick(2));
    assert_eq!(form.blocked().invalid, ["q1".into()]);
    form.edit_at(0, Edit::DropBlankRow);
    assert_eq!(form.blocked().open, ["q1".into()]);

    let mut interview = Interview::default();
    for content in [json!({ "value": "Type something." }), json!({ "value": "Type something.", "text": "c" })]
    {
        assert!(interview.answers.is_empty());
        interview.take_reply(&request.set, &json!({ "action": "accept", "content": content }), 5000);
    }
    assert_eq!(interview.answers[0]["meta"]["freeText"], "c");
}
