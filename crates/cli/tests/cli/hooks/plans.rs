//! What each agent is told of the verdict on its plan.

use serde_json::{Value, json};

use super::{output_of, permission_event};
use crate::support::requests::{answered, declined, with};
use crate::support::{Finished, Invocation, Machine, assert_contains, assert_matches};

const PLAN: &str = "# Plan\n\n1. Drop it\n";

fn verdict(is_approved: bool, more: Value) -> Value {
    answered("document", "document", with(json!({ "approved": is_approved, "comments": [] }), more))
}

fn remark() -> Value {
    json!({ "comments": [{ "quote": "", "lines": [1, 3], "text": "After six" }] })
}

fn answer(hook: Invocation, answer: Value) -> Finished {
    let running = hook.spawn();
    running.page().submit(json!([answer]));
    running.wait().assert_code(0)
}

#[test]
fn claude_goes_on_in_the_mode_that_was_chosen_and_else_asks_before_edits() {
    let machine = Machine::new();
    let event = with(
        permission_event(&machine, "ExitPlanMode", json!({ "plan": PLAN })),
        json!({ "transcript_path": "transcript" }),
    );
    let offered = || {
        machine.askpanel("hook claude --no-open").stdin_json(&event).spawn().page().first_ask()["spec"]["modes"].clone()
    };
    machine.write("transcript", format!("{}\n", json!({ "message": { "permissionMode": "auto" } })));
    assert_eq!(offered(), json!(["ask", "accept-edits"]));
    machine.write("transcript", format!("{}\n", json!({ "permissionMode": "auto" })));
    for (mode, set) in [
        (json!({}), "default"),
        (json!({ "mode": "accept-edits" }), "acceptEdits"),
        (json!({ "mode": "auto" }), "auto"),
    ] {
        let hook = machine.askpanel("hook claude --no-open").stdin_json(&event);
        let decision = output_of(answer(hook, verdict(true, with(remark(), mode))))["decision"].take();
        assert_eq!(
            decision["updatedPermissions"],
            json!([{ "type": "setMode", "mode": set, "destination": "session" }])
        );
        assert_matches(&decision["updatedInput"]["plan"], "(?s)Drop it.*After six");
    }
}

#[test]
fn codex_has_the_plan_of_this_turn_reviewed_once() {
    let machine = Machine::new();
    let plan = json!({ "payload": { "turn_id": "t1", "item": { "type": "Plan", "text": PLAN } } });
    let hook = |turn: &str, transcript: String| {
        machine.write("rollout.jsonl", transcript);
        machine.askpanel("hook codex --no-open").stdin_json(
            &json!({ "hook_event_name": "Stop", "turn_id": turn, "transcript_path": "rollout.jsonl" }),
        )
    };
    for is_approved in [false, true] {
        let reply = answer(hook("t1", format!("{plan}\n")), verdict(is_approved, remark())).json();
        assert_eq!(reply["decision"], "block");
        assert_contains(&reply["reason"], "After six");
    }
    assert_eq!(answer(hook("t1", format!("{plan}\n")), verdict(true, json!({}))).stdout, "");
    let sent_back = json!({ "payload": { "text": "<hook_prompt>Revise it</hook_prompt>" } });
    assert_eq!(hook("t2", format!("{plan}\n")).run().stdout, "");
    assert_eq!(hook("t1", format!("{plan}\n{sent_back}\n")).run().stdout, "");
}

#[test]
fn gemini_goes_on_only_with_the_plan_that_was_approved() {
    let machine = Machine::new();
    machine.write("plans/a.md", PLAN);
    let hook = |name: &str, flags: &str| {
        let event = json!({ "hook_event_name": "BeforeTool", "tool_name": "exit_plan_mode", "tool_input": { "plan_filename": name }, "session_id": "s1", "transcript_path": machine.path("chats/s1.jsonl") });
        machine
            .askpanel("hook gemini --no-open")
            .args(flags)
            .env("GEMINI_PLANS_DIR", machine.path("plans"))
            .stdin_json(&event)
    };
    for unanswered in [
        hook("a.md", "--timeout 0.1"),
        hook("none.md", ""),
        hook("../plans/a.md", ""),
        machine.askpanel("hook gemini"),
    ] {
        assert_eq!(unanswered.run().assert_code(0).json()["decision"], "deny");
    }
    // Only a prompt that was typed into its terminal interface is in this log.
    machine.write("logs.json", r#"[{"sessionId": "s1", "timestamp": "2027-01-02T10:00:00.000Z"}]"#);
    for (prompted, decision) in [("2027-01-02T10:00:01.000Z", "ask"), ("2027-01-02T11:00:00.000Z", "deny")] {
        machine.write("chats/s1.jsonl", format!("{}\n", json!({ "type": "user", "timestamp": prompted })));
        assert_eq!(hook("a.md", "--timeout 0.1").run().json()["decision"], decision);
    }
    assert_eq!(answer(hook("a.md", ""), verdict(false, json!({}))).json()["decision"], "deny");
    assert_eq!(answer(hook("a.md", ""), verdict(true, json!({ "edited": "# Mine\n" }))).json(), json!({}));
    assert_eq!(machine.read("plans/a.md"), "# Mine\n");

    let running = hook("a.md", "").spawn();
    let page = running.page();
    machine.write("plans/a.md", "# Swapped\n");
    page.submit(json!([verdict(true, json!({}))]));
    assert_eq!(running.wait().json()["decision"], "deny");
}

#[test]
fn opencode_is_told_no_unless_its_plan_is_approved() {
    let machine = Machine::new();
    machine.write("plans/a.md", PLAN);
    let options = ["Yes", "No"].map(|label| json!({ "label": label }));
    let question = json!({ "question": "Plan at plans/a.md is complete. Go?", "header": "Build Agent", "custom": false, "options": options });
    let hook = |more| {
        machine
            .askpanel("hook opencode --no-open")
            .stdin_json(&with(json!({ "questions": [question] }), more))
    };
    let passed_on = json!({ "event": "question.asked", "worktree": machine.project() });
    assert_eq!(
        answer(hook(passed_on.clone()), verdict(true, json!({}))).json(),
        json!({ "answers": [["Yes"]] })
    );
    let reply = answer(hook(passed_on), verdict(false, remark())).json();
    assert_eq!(reply["answers"], json!([["No"]]));
    assert_contains(&reply["message"], "After six");
    // The plugin of the first release gets a plain question, whose refusal must not become an answer.
    let refusal = with(declined("q1", "select"), json!({ "meta": { "note": "Not yet" } }));
    assert!(answer(hook(json!({})), refusal).json().is_string());
}
