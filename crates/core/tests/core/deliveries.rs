use askpanel_core::Problem;
use askpanel_core::round::read_refusal;
use serde_json::json;

use crate::*;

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
