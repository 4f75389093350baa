//! `askpanel ask`, in a browser.

use serde_json::{Value, json};

use crate::support::requests::{answered, ask, declined, example, set_of, with};
use crate::support::{Machine, Process, assert_contains, assert_lacks, http, secret_of};

fn start(machine: &Machine, request: &Value, flags: &str) -> Process {
    machine.askpanel("ask - --no-open").args(flags).stdin_json(request).spawn()
}

#[test]
fn serves_only_the_holder_of_the_link_and_waits_for_valid_answers() {
    let machine = Machine::new();
    let asking = start(&machine, &example("approval"), "");
    let link = asking.link();
    let (origin, key) = (http::origin_of(&link), secret_of(&link));
    assert!(origin.starts_with("http://127.0.0.1:") && key.len() == 32, "{link}");
    let page = http::get(&link);
    assert_contains(&page.text(), "legacy_sessions");
    assert_eq!(page.header("cache-control"), Some("no-store"));
    assert_contains(page.header("content-security-policy").unwrap(), "frame-ancestors 'none'");

    let (submit, answers) = (format!("{origin}/elicit/submit"), json!([declined("drop", "confirm")]));
    let body = |token: &str| json!({ "token": token, "answers": answers });
    assert_eq!(http::get(&format!("{origin}/r/guess")).status, 404);
    assert_eq!(http::get_with(&link, &[("host", "rebound.example")]).status, 403);
    assert_eq!(http::post(&submit, &body("guess")).status, 404);
    assert_eq!(http::post_with(&submit, &[("origin", "http://other.example")], &body(key)).status, 403);
    assert_eq!(http::send(&submit, &[], Some("{".into())).unwrap().status, 400);
    assert_eq!(http::post(&submit, &json!({ "token": key, "answers": [] })).status, 422);

    assert_eq!(http::post(&submit, &body(key)).status, 200);
    assert_eq!(asking.wait().assert_code(0).json(), answers);
}

#[test]
fn exit_status_passes_only_a_full_yes() {
    let optional = |id, kind| with(ask(id, kind, json!({})), json!({ "required": false }));
    let set = set_of([ask("why", "text", json!({})), optional("go", "confirm"), optional("more", "text")]);
    let (reason, yes) = (answered("why", "text", "\u{9b}2J"), answered("go", "confirm", true));
    let later = with(declined("go", "confirm"), json!({ "status": "deferred" }));
    let machine = Machine::new();
    for (answers, code) in [
        (json!([reason, yes]), 0),
        (json!([reason, answered("go", "confirm", false)]), 5),
        (json!([reason, later]), 5),
        (json!([reason]), 5),
        (json!([declined("why", "text"), yes]), 5),
    ] {
        let asking = start(&machine, &set, "--exit-status");
        asking.page().submit(answers.clone());
        let finished = asking.wait().assert_code(code);
        assert_lacks(&finished.stdout, "\u{9b}");
        assert_eq!(finished.json(), answers);
    }
}

#[test]
fn an_interrupt_exits_130_and_answers_nothing() {
    let machine = Machine::new();
    let asking = start(&machine, &example("approval"), "");
    let link = asking.link();
    asking.signal("INT");
    let finished = asking.wait().assert_code(130);
    assert_eq!((&*finished.stdout, finished.stderr), ("", format!("Waiting for answers at {link}\n")));
}

#[test]
fn a_broken_pi_rule_is_a_reply_on_stdout() {
    let refused = Machine::new().askpanel("ask - --dialect pi").stdin(r#"{"questions": []}"#).run();
    assert_eq!(refused.assert_code(1).json()["details"]["error"], "no_questions");
}
