//! A plan's pictures, and its rounds.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::mcp::Host;
use crate::support::requests::answered;
use crate::support::{Machine, Page, Process, assert_contains, assert_includes};

const PICTURE: &str = "data:image/png;base64,AG9sZA==";

fn verdict(approved: bool, comments: Value) -> Value {
    json!([answered("document", "document", json!({ "approved": approved, "comments": comments }))])
}

fn present(machine: &Machine, plan: &str) -> Process {
    let input = json!({ "plan": plan, "planFilePath": "/plans/one.md" });
    let event = json!({ "hook_event_name": "PreToolUse", "cwd": machine.project(), "tool_name": "ExitPlanMode", "tool_input": input });
    machine.askpanel("hook claude --no-open").stdin_json(&event).spawn()
}

#[test]
fn pictures_come_from_within_the_project_alone() {
    let machine = Machine::with_repository();
    machine.write("img/the beds.png", b"\0old");
    machine.write(".env", "KEY=zebra");
    machine.write(machine.outside("secret.png"), "zebra");
    symlink(machine.outside("secret.png"), machine.path("out.png")).unwrap();
    symlink(".env", machine.path("env.png")).unwrap();
    let plan = |up: &str| {
        let outside = machine.outside("secret.png").display().to_string();
        let paths = ["img/the%20beds.png", "../secret.png", "out.png", "env.png", ".env", "none.png"]
            .map(|path| format!("{up}{path}"));
        String::from_iter(paths.iter().chain([&outside]).map(|path| format!("![a]({path})\n")))
    };
    machine.write("docs/plan.md", plan("../"));
    let ask = machine.askpanel("ask --no-open docs/plan.md").spawn();
    assert_eq!(ask.page().envelope["request"]["images"], json!({ "../img/the%20beds.png": PICTURE }));
    ask.page().submit(verdict(true, json!([])));
    assert_eq!(ask.wait().json(), json!({ "approved": true, "comments": [] }));
    assert_eq!(
        present(&machine, &plan("")).page().first_ask()["spec"]["images"],
        json!({ "img/the%20beds.png": PICTURE })
    );
}

#[test]
fn a_plan_is_compared_with_one_that_was_sent_back_and_not_with_one_that_was_approved() {
    let machine = Machine::new();
    let first = present(&machine, "# Plan\n\n1. Dig\n2. Water, then water\n");
    let comments = json!([
        { "quote": "Dig", "lines": [3, 3], "text": "How deep?" },
        { "quote": "ater", "lines": [4, 4], "occurrence": 2, "text": "Twice?" },
    ]);
    first.page().submit(verdict(false, comments));
    assert_contains(&first.wait().stdout, "(match 2 there): Twice?");

    let second = present(&machine, "# Plan\n\n1. Rake\n2. Plough\n3. Water, then water\n");
    assert_includes(
        &second.page().first_ask()["spec"],
        json!({
            "previous": "# Plan\n\n1. Dig\n2. Water, then water\n",
            "threads": [{ "quote": "Dig", "changed": true }, { "lines": [5, 5], "occurrence": 2, "changed": false }],
        }),
    );
    second.page().submit(verdict(true, json!([])));
    second.wait().assert_code(0);

    let spec = present(&machine, "# Another plan\n").page().first_ask()["spec"].clone();
    assert!(spec["previous"].is_null() && spec["threads"].is_null(), "{spec}");
}

#[test]
fn a_comment_follows_its_step_or_its_row_when_those_are_reordered() {
    let machine = Machine::new();
    let table = "\n|Risk|Chance|\n|-|-|\n";
    let first = present(
        &machine,
        &format!("1. Backfill in batches\n2. Switch reads\n{table}|Lost rows|high|\n|Slow start|low|\n"),
    );
    let comment = |quote, line| json!({ "quote": quote, "lines": [line, line], "text": "?" });
    first.page().submit(verdict(false, json!([comment("Switch reads", 2), comment("high", 6)])));
    first.wait().assert_code(0);
    let steps = "1. Switch reads\n2. Backfill in batches of 500\n3. Wait a week\n";
    let second = present(&machine, &format!("{steps}{table}|Slow start|high|\n|Lost rows|low|\n"));
    assert_includes(
        &second.page().first_ask()["spec"]["threads"],
        json!([{ "lines": [1, 1], "changed": false }, { "lines": [8, 8], "changed": true }]),
    );
}

#[test]
fn the_version_that_a_release_has_kept_is_still_compared_with() {
    let machine = Machine::new();
    let key = Sha256::digest(format!("{}\0/plans/one.md", machine.project().display()));
    let name = String::from_iter(key.iter().map(|byte| format!("{byte:02x}")));
    machine.write(machine.state_folder().join(format!("asked/{name}.document-1")), "# Old\r\n");
    assert_eq!(present(&machine, "# New\n").page().first_ask()["spec"]["previous"], "# Old\n");
}

#[test]
fn the_tool_takes_replies_to_a_plan_and_draws_its_diagram_for_a_widget() {
    let machine = Machine::new();
    // The second diagram overflows the stack of what draws it.
    let endless = "```mermaid\nstateDiagram-v2\nstate a {\nstate a {\na --> a\n}\n}\n```";
    let plan =
        |last: &str| format!("# Plan\n\n```mermaid\nflowchart LR\n  A --> B\n```\n\n{last}\n\n{endless}\n");
    let mut client = Host::new().with_apps().connect(machine.mcp("--tiers apps"));
    let token = client.call("review_document", json!({ "markdown": plan("Soon") }))["token"].clone();
    let comments = json!([{ "quote": "Soon", "lines": [8, 8], "text": "When?" }]);
    client.call("review_panel", json!({ "token": token, "answers": verdict(false, comments) }));
    assert_eq!(client.call("elicit_result", json!({ "token": token }))["comments"][0]["id"], "c1");

    let second =
        client.call("review_document", json!({ "markdown": plan("Monday"), "replies": { "c1": "Fixed" } }));
    let shown = client.call("review_panel", json!({ "token": second["token"], "includeRequest": true }));
    let spec = &shown["request"]["asks"][0]["spec"];
    assert_includes(
        &spec["threads"],
        json!([{ "text": "When?", "reply": "Fixed", "changed": true, "lines": [8, 8] }]),
    );
    assert_contains(&spec["images"]["flowchart LR\n  A --> B\n"], "data:image/svg+xml;base64,");
}

#[test]
fn an_unanswered_plan_is_not_the_previous_one() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp("--open"));
    for text in ["# One\n", "# Two\n"] {
        machine.write("plan.md", text);
        client.call("review_document", json!({ "path": "plan.md" }));
        assert!(Page::open(&machine.next_browser_link()).first_ask()["spec"]["previous"].is_null());
    }
}
