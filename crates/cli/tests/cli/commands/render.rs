//! `askpanel render`.

use serde_json::{Value, json};

use crate::support::requests::{ask, choices, example, set_of, with};
use crate::support::{Machine, assert_contains};

#[test]
fn writes_the_same_page_to_a_file_and_to_stdout() {
    let machine = Machine::new();
    machine.write("approval.json", example("approval").to_string());
    machine.askpanel("render approval.json --token -t --out panel.html").run().assert_code(0);
    let page = machine.read("panel.html");
    assert_contains(&page, r#""token":"-t""#);
    assert_contains(&page, "legacy_sessions");
    assert!(page == machine.askpanel("render approval.json --token -t").run().stdout);
}

#[test]
fn a_form_that_needs_the_engine_has_no_first_screen() {
    let machine = Machine::new();
    let has_first_screen = |request: &Value, flags| {
        let page = machine.askpanel("render -").args(flags).stdin_json(request).run().assert_code(0).stdout;
        page.contains("data-draft-keys=")
    };
    let plain = set_of([
        with(ask("name", "text", json!({})), json!({ "help": "<b>As it is</b> in the passport" })),
        with(ask("pods", "number", json!({ "min": 1, "max": 9 })), json!({ "agentGuess": 3 })),
        ask("region", "select", json!({ "options": choices(&["eu", "us"]) })),
        ask("extras", "select", json!({ "options": choices(&["a", "b", "c"]), "multiple": true })),
        with(ask("day", "date", json!({})), json!({ "required": false })),
        ask("stars", "rating", json!({})),
        ask("why", "text", json!({ "multiline": true, "maxLen": 99 })),
        ask("ship", "confirm", json!({})),
    ]);
    assert!(has_first_screen(&plain, ""));
    assert!(!has_first_screen(&plain, "--channel mcp-apps"));

    let branch = with(ask("b", "text", json!({})), json!({ "when": { "ask": "a" } }));
    for request in [
        example("release"),
        with(plain.clone(), json!({ "meta": { "mode": "steps" } })),
        with(plain.clone(), json!({ "meta": { "markdown": true } })),
        set_of([ask("a", "confirm", json!({})), branch]),
        set_of([ask("a", "text", json!({ "initial": "Proposed" }))]),
        set_of([ask("a", "date", json!({ "time": true }))]),
    ] {
        assert!(!has_first_screen(&request, ""), "{request}");
    }
}
