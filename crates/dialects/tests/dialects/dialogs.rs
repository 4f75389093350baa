//! The `mcp-form`, `park` and `approval` dialects.

use askpanel_core::form::{Input, Mark};
use askpanel_core::{Capabilities, Ending, validate_answers};

use crate::*;

fn flag(yes: bool) -> Edit {
    Edit::Set(Input::Flag(yes))
}

fn ended(request: &Request, ending: Option<Ending>) -> Value {
    request.reply(&Form::new(request.set.clone(), DecimalMark::Point).decline_all(ending, Tier::Url))
}

fn example(text: &str) -> Request {
    request_in("", text.into()).unwrap()
}

fn form_with(properties: Value) -> Result<Request, Report> {
    request_in(
        "",
        json!({ "message": "m", "requestedSchema": { "type": "object", "properties": properties } }),
    )
}

#[test]
fn a_form_leaves_out_what_was_not_touched_and_no_required_field_is_skipped_alone() {
    let request = example(include_str!("../../../../examples/dialects/mcp-form.json"));
    let reply = reply_after(&request, vec![(0, typed("a@b.co")), (1, Edit::Pick(1))]);
    assert_eq!(reply, json!({ "action": "accept", "content": { "email": "a@b.co", "day": "fri" } }));
    assert_eq!(
        [ended(&request, None), ended(&request, Some(Ending::Dismissed))],
        [json!({ "action": "decline" }), json!({ "action": "cancel" })]
    );

    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    form.edit_at(0, typed("a@b.co"));
    form.skip_open();
    assert_eq!(form.submit(Tier::Url).unwrap_err().open, ["day".into()]);
    let answers = json!([
        { "id": "email", "type": "ask_text", "status": "answered", "value": "a@b.co" },
        { "id": "day", "type": "ask_select", "status": "declined" },
    ]);
    assert_eq!(paths(&validate_answers(&request.set, &answers).errors), ["/1/status"]);
}

#[test]
fn a_form_may_be_accepted_empty() {
    let accepted = json!({ "action": "accept", "content": {} });
    assert_eq!(reply_after(&form_with(json!({ "a": { "type": "boolean" } })).unwrap(), vec![]), accepted);
    let fieldless = form_with(json!({})).unwrap();
    assert_eq!(
        [true, false].map(|yes| reply_after(&fieldless, vec![(0, flag(yes))])),
        [accepted, json!({ "action": "decline" })]
    );
}

#[test]
fn a_form_takes_nested_values_and_json_where_its_schema_says_no_more() {
    let tags = json!({ "type": "array", "items": { "type": "string" } });
    let request = form_with(json!({ "free": { "type": "object" }, "tags": tags })).unwrap();
    let edits = vec![(0, typed(r#"{"a": 1}"#)), (1, Edit::AddRow), (1, Edit::InRow(0, 0, typed("x").into()))];
    assert_eq!(reply_after(&request, edits)["content"], json!({ "free": { "a": 1 }, "tags": ["x"] }));
}

#[test]
fn formats_are_enforced() {
    for (format, right, wrong) in [
        ("email", "first.last+tag@mail.example.com", "a@b a@b..c a.@b.co é@b.co a@-b.co"),
        ("uri", "https://[::1]:80/a%20b?c=d#e", "example.com http://é.com a:%zz a:b#c#d a:"),
        ("date", "2028-02-29", "2027-02-29 2027-01-01T10:00:00Z"),
        ("date-time", "2027-01-01T10:00:00Z", "2027-01-01T10:00 2027-01-01"),
    ] {
        let set = checked(single("text", json!({ "format": format })));
        let is_valid = |value: &str| {
            validate_answers(
                &set,
                &json!([{ "id": "a", "type": "ask_text", "status": "answered", "value": value }]),
            )
            .is_ok()
        };
        assert!(is_valid(right), "{right}");
        wrong.split(' ').for_each(|wrong| assert!(!is_valid(wrong), "{wrong}"));
    }
}

fn park(body: &str) -> Request {
    request_in("", json!({ "form": "ui", "pending": "p", "body": body })).unwrap()
}

#[test]
fn a_park_body_is_read_from_json_or_scheme() {
    let scheme =
        park(r#" ( harness/input :later (1 "a)" '(b)) :name "API \"key\" \\ (x)" :n 5 :secret #t ) "#);
    let json = park(r#"{"kind": "input", "name": "API \"key\" \\ (x)", "secret": true, "later": 1}"#);
    assert_eq!(scheme.set.as_value(), json.set.as_value());
    assert!(scheme.set.asks()[0].kind.is_secret());
    assert_eq!(park(r#"(harness/confirm :title "t" :name "n")"#).set.asks()[0].prompt, "n");
}

#[test]
fn each_park_sends_what_its_kind_allows() {
    let sent = |kind: &str| json!({ "pending": "p", "kind": kind });
    let open = r#"(harness/open-url :url "https://example.com/a" :input 'password)"#;
    for (body, edits, expected) in [
        ("(harness/confirm)", vec![(0, flag(true))], sent("accept")),
        ("(harness/confirm)", vec![(0, flag(false))], sent("cancel")),
        ("(harness/input)", vec![], with(sent("text"), "input", json!(""))),
        (open, vec![(0, typed(" k "))], with(sent("text"), "input", json!(" k "))),
        (r#"(harness/notice :message "m")"#, vec![], sent("dismiss")),
    ] {
        assert_eq!(reply_after(&park(body), edits), expected, "{body}");
        assert_eq!(
            [None, Some(Ending::Dismissed)].map(|ending| ended(&park(body), ending)),
            [sent("cancel"), sent("cancel")]
        );
    }
    assert_eq!(
        ended(&park(open), Some(Ending::Opened)),
        with(sent("opened"), "url", json!("https://example.com/a"))
    );
    for unknown in [
        r#"(begin (delete "x"))"#,
        "(harness/input :name",
        "(harness/input) (more)",
        r#"(harness/open-url :url "javascript:x")"#,
    ] {
        assert_eq!(park(unknown).set.asks()[0].help.as_deref(), Some(unknown));
        assert_eq!(reply_after(&park(unknown), vec![(0, Edit::Pick(0))]), sent("cancel"));
    }
}

#[test]
fn an_approval_stores_only_an_offered_option_and_only_with_a_yes() {
    let mut row: Value =
        serde_json::from_str(include_str!("../../../../examples/dialects/approval.json")).unwrap();
    let request = request_in("", row.clone()).unwrap();
    let reply = |accept: bool| json!({ "sessionId": "s1", "jobId": "j7", "ackId": "a1", "accept": accept });
    let store = json!({ "scope": "session", "subject": "rm -rf .cache/*", "ttlMs": 3_600_000 });
    assert_eq!(reply_after(&request, vec![(0, flag(true))]), reply(true));
    assert_eq!(
        reply_after(&request, vec![(0, flag(true)), (1, Edit::Pick(1))]),
        with(reply(true), "store", store)
    );
    assert_eq!(
        reply_after(&request, vec![(0, flag(false)), (1, Edit::Pick(1)), (2, typed("no"))]),
        with(reply(false), "comment", json!("no"))
    );

    row.as_object_mut().unwrap().remove("ackId");
    row["detail"] = "```\nrm \u{202e}x".into();
    let request = request_in("", row).unwrap();
    assert_eq!(ended(&request, None), json!({ "sessionId": "s1", "jobId": "j7", "allow": false }));
    assert_eq!(request.set.asks()[0].meta.details.as_deref(), Some("````\n```\nrm ‹U+202E›x\n````"));
}

#[test]
fn only_some_dialects_carry_less_than_a_set() {
    let differs = |word: &&&str| Dialect::named(word).unwrap().capabilities() != Capabilities::default();
    assert_eq!(
        Dialect::NAMES.iter().filter(differs).collect::<Vec<_>>(),
        [
            &"mcp-form",
            &"park",
            &"tool-call",
            &"tool-calls",
            &"langchain",
            &"ag-ui",
            &"acp",
            &"json-schema",
            &"permission",
            &"document"
        ]
    );

    let flags = |request: Request| {
        let can = request.set.capabilities();
        [can.notes, can.deferring, can.skipping_required, can.reply_on_dismissal, can.optional_asks]
    };
    assert_eq!(flags(example(RELEASE)), [true, true, true, false, true]);
    assert_eq!(flags(form_with(json!({})).unwrap()), [false, false, false, true, true]);
    assert_eq!(flags(park("(harness/input)")), [false, false, false, true, false]);
}

#[test]
fn a_form_takes_no_mark_and_no_value_that_its_reply_cannot_carry() {
    let set = form_with(json!({ "at": { "type": "string", "format": "date-time" } })).unwrap().set;
    let mut form = Form::new(set.clone(), DecimalMark::Point);
    assert_eq!(form.edit("at", Edit::Toggle(Mark::Later)), []);
    assert_eq!(form.edit("at", Edit::Toggle(Mark::Skip)), ["at".into()]);
    let local =
        json!([{ "id": "at", "type": "ask_date", "status": "answered", "value": "2027-01-01T09:30" }]);
    assert_eq!(paths(&validate_answers(&set, &local).errors), ["/0/value"]);
}

#[test]
fn an_approval_words_every_kind_of_grant() {
    for (scope, ttl, subject, words) in [
        (
            "project",
            json!(90_000),
            json!({ "kind": "path", "cluster": "write", "path": "src", "depth": "subtree" }),
            "Writing src and everything under it: in this project, for 90 seconds",
        ),
        (
            "bot",
            Value::Null,
            json!({ "kind": "mcp", "server": "mail", "account": "ada" }),
            "Every tool of the MCP server mail, as ada: for this bot, with no end date given",
        ),
        (
            "global",
            json!(3_600_000),
            json!({ "kind": "tool", "name": "s\u{202e}h" }),
            "Every use of the tool s‹U+202E›h: everywhere, for 1 hour",
        ),
        ("galaxy", json!(-1), json!({ "kind": "new" }), r#"{"kind":"new"}: in the scope galaxy, for -1 ms"#),
    ] {
        let offer = json!({ "scope": scope, "subject": subject, "label": "Keep", "defaultTtlMs": ttl });
        let request =
            request_in("approval", json!({ "sessionId": "s", "jobId": "j", "storeOptions": [offer] }))
                .unwrap();
        assert_eq!(request.set.as_value()["asks"][1]["spec"]["options"][1]["description"], words);
    }
}
