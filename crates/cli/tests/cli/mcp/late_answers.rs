//! Answers that come when the model no longer waits: they are delivered once, or the receipt says that they were not.

use serde_json::{Value, json};

use crate::support::mcp::{Client, Host};
use crate::support::requests::{questionnaire, typed_answers, with};
use crate::support::{Inbox, Machine, Page, Process, assert_contains, assert_includes, wait_for};

fn in_background() -> Value {
    with(questionnaire(), json!({ "background": true, "waitMs": 600_000 }))
}

fn ask(machine: &Machine, host: Host) -> (Client, Value, Page) {
    let mut client = host.connect(machine.mcp("--open --max-wait 600"));
    let round = client.call("ask_user_question", in_background());
    (client, round, Page::open(&machine.next_browser_link()))
}

fn start_wake_hook(machine: &Machine, round: &Value) -> Process {
    let event = json!({ "hook_event_name": "PostToolUse", "tool_response": [{ "type": "text", "text": round.to_string() }] });
    machine.askpanel("hook claude --wake").stdin_json(&event).spawn()
}

fn receipt_of(page: &Page) -> Value {
    wait_for("a receipt", || Some(page.snapshot()).filter(|snapshot| !snapshot["receipt"].is_null()))
}

#[test]
fn claude_is_woken_with_them_and_only_once() {
    let machine = Machine::new();
    let (_client, round, page) = ask(&machine, Host::new().named("claude-code").with_forms());
    assert_contains(&round["next"], "they come as a message");
    let hook = start_wake_hook(&machine, &round);
    page.submit(typed_answers("DuckDB"));
    hook.wait().assert_exit(2, "DuckDB");
    assert_eq!(receipt_of(&page)["roundStatus"], "done");
    assert_eq!(start_wake_hook(&machine, &round).wait().assert_code(0).stderr, "");
}

#[test]
fn a_model_that_has_fetched_them_is_not_woken() {
    let machine = Machine::new();
    let (mut client, round, page) = ask(&machine, Host::new());
    assert_contains(&round["next"], "call elicit_result");
    page.submit(typed_answers("DuckDB"));
    assert_eq!(page.snapshot()["roundStatus"], "awaiting-receipt");
    assert_eq!(client.call("elicit_result", json!({ "token": round["token"] }))["pending"], false);
    assert_eq!(page.snapshot()["roundStatus"], "done");
    assert_eq!(start_wake_hook(&machine, &round).wait().assert_code(0).stderr, "");
}

#[test]
fn the_person_is_told_if_the_agent_has_stopped_and_the_next_can_fetch_them() {
    let machine = Machine::new();
    let (client, round, _) = ask(&machine, Host::new());
    client.close();
    let inbox = Inbox::start(&machine);
    let page = inbox.open(&inbox.wait_for_rounds(1)[0]);
    page.submit(typed_answers("DuckDB"));
    assert_contains(&receipt_of(&page)["receipt"]["message"], "was not told");
    let result =
        Host::new().connect(machine.mcp("")).call("elicit_result", json!({ "token": round["token"] }));
    assert_contains(&result.to_string(), "DuckDB");
}

#[test]
fn a_client_that_takes_tasks_gets_one() {
    let machine = Machine::new();
    let mut client = Host::new().protocol("2026-07-28").with_tasks().connect(machine.mcp("--open"));
    let mut start = || {
        let task = client.call_tool("ask_user_question", in_background());
        assert_includes(&task, json!({ "resultType": "task", "status": "working" }));
        (json!({ "taskId": task["taskId"] }), Page::open(&machine.next_browser_link()))
    };
    let [(task, page), (other, other_page)] = [start(), start()];
    assert_eq!(client.request("tasks/get", task.clone())["status"], "working");
    page.submit(typed_answers("DuckDB"));
    let done = client.request("tasks/get", task);
    assert_eq!([&done["status"], &page.snapshot()["roundStatus"]], ["completed", "done"]);
    assert_contains(&done["result"]["content"][0]["text"], "DuckDB");
    client.request("tasks/cancel", other.clone());
    assert_eq!(
        [&client.request("tasks/get", other)["status"], &other_page.snapshot()["roundStatus"]],
        ["cancelled", "withdrawn"]
    );
}

mod slow {
    use super::*;

    #[test]
    fn the_person_is_told_if_nothing_wakes_the_model() {
        let machine = Machine::new();
        let (_client, _, page) = ask(&machine, Host::new());
        page.submit(typed_answers("DuckDB"));
        assert_contains(&receipt_of(&page)["receipt"]["message"], "could not be woken");
    }
}
