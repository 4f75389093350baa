use askpanel_core::internal::{Delivery, Text, read_refusal};
use serde_json::json;

use crate::*;

#[test]
fn only_an_acknowledgement_counts_as_sent() {
    let set = checked(single("text", json!({})));
    let failed = |status| Delivery::Failed(Text::FailedStatus.with("status", status));
    for (status, body, delivery) in [
        (200, r#"{"ok":true}"#, Delivery::Accepted),
        (204, "", Delivery::Accepted),
        (200, "\n<!doctype html>", Delivery::Failed(Text::FailedWebPage.into())),
        (200, r#"{"ok":false}"#, failed(200)),
        (
            422,
            r#"{"errors":["no",{"path":"/0","message":"bad"}]}"#,
            Delivery::Refused(vec![Problem::new("", "no"), Problem::new("/answers/0", "bad")]),
        ),
        (422, "", failed(422)),
        (403, r#"{"errors":["foreign"]}"#, Delivery::Failed(Text::FailedReason.with("reason", "foreign"))),
        (404, "", Delivery::Closed(Text::ClosedUnknown.into())),
        (409, "", Delivery::Closed(Text::ClosedUsed.into())),
        (410, "[]", Delivery::Closed(Text::ClosedExpired.into())),
        (502, "<h1>Bad gateway", failed(502)),
    ] {
        assert_eq!(Delivery::from_http(status, body, &set), delivery, "{status} {body}");
    }
}

#[test]
fn finds_the_ask_that_a_server_means() {
    let set = checked(set_of(["a", "day"].map(|id| ask(id, "text", json!({})))));
    for (reason, blamed) in [
        (r#"/answers/1/value: ask "day": too late"#, Some((1, "too late"))),
        ("/0: empty", Some((0, "empty"))),
        ("day: too late", Some((1, "too late"))),
        ("answer 'day': too late", Some((1, "too late"))),
        (r#"required ask "day" is missing"#, Some((1, r#"required ask "day" is missing"#))),
        ("what a day", None),
        ("/answers/7: unknown", None),
    ] {
        let expected = match blamed {
            Some((position, message)) => Problem::new(format!("/answers/{position}"), message),
            None => Problem::new("", reason),
        };
        assert_eq!(read_refusal(&json!([reason]), &set), [expected], "{reason}");
    }
}

#[test]
fn a_form_places_problems_by_their_paths_alone() {
    let mut form = form_of(set_of(["a", "day"].map(|id| ask(id, "text", json!({})))));
    let problems = [
        Problem::new("/answers/1/value", "too late"),
        Problem::new("", "day: too late"),
        Problem::new("/answers/2", "unknown"),
    ];
    assert_eq!(form.refuse(&problems), problems[1..]);
    assert!(form.entry_at(0).refusals.is_empty());
    assert_eq!(form.entry_at(1).refusals, ["too late"]);
    form.refuse(&[]);
    assert!(form.entry_at(1).refusals.is_empty());
}
