use askpanel_core::internal::{Receipt, Text, blamed_ask};
use serde_json::json;

use crate::*;

#[test]
fn only_an_acknowledgement_counts_as_sent() {
    let failed = |status| Receipt::Failed(Text::FailedStatus.with("status", status));
    for (status, body, receipt) in [
        (200, r#"{"ok":true}"#, Receipt::Accepted),
        (204, "", Receipt::Accepted),
        (200, "\n<!doctype html>", Receipt::Failed(Text::FailedWebPage.into())),
        (200, r#"{"ok":false}"#, failed(200)),
        (
            422,
            r#"{"errors":["no",{"path":"/0","message":"bad"}]}"#,
            Receipt::Invalid(vec!["no".into(), "/0: bad".into()]),
        ),
        (422, "", failed(422)),
        (403, r#"{"errors":["foreign"]}"#, Receipt::Failed(Text::FailedReason.with("reason", "foreign"))),
        (404, "", Receipt::Closed(Text::ClosedUnknown.into())),
        (409, "", Receipt::Closed(Text::ClosedUsed.into())),
        (410, "[]", Receipt::Closed(Text::ClosedExpired.into())),
        (502, "<h1>Bad gateway", failed(502)),
    ] {
        assert_eq!(Receipt::from_http(status, body), receipt, "{status} {body}");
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
        assert_eq!(blamed_ask(&set, reason), blamed, "{reason}");
    }
}
