//! `waitMs`: a question and its answer in one call.

use serde_json::json;

use crate::support::mcp::Host;
use crate::support::requests::example;
use crate::support::{Machine, Page, assert_contains};

const OPENING: &str = "--open --max-wait 600";

#[test]
fn where_no_browser_opens_the_link_comes_back_without_a_wait() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp(OPENING).env("BROWSER", "false"));
    let round = client.call("elicit", json!({ "askSet": example("approval"), "waitMs": 600_000 }));
    assert_eq!(round["pending"], true);
    assert_contains(&round["next"], "Show the person");
}

#[test]
fn a_call_that_is_cancelled_withdraws_a_round_whose_token_nobody_has() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp(OPENING));
    let call = client.start_call("elicit", json!({ "askSet": example("approval"), "waitMs": 600_000 }));
    let page = Page::open(&machine.next_browser_link());
    assert_eq!(page.snapshot_after(|| client.cancel(call))["withdrawn"], true);
}

#[test]
fn a_client_that_leaves_while_its_call_waits_withdraws_the_round() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp(OPENING));
    client.start_call("review_document", json!({ "markdown": "# Plan", "waitMs": 600_000 }));
    let page = Page::open(&machine.next_browser_link());
    client.wait_for("notifications/progress");
    assert_eq!(page.snapshot_after(|| client.close())["withdrawn"], true);
}

#[test]
fn a_call_returns_before_claude_code_would_go_on_without_it_and_says_to_wait() {
    let machine = Machine::new();
    let server = machine.mcp("--open --max-wait 3600").env("CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS", "400");
    let mut client = Host::new().named("claude-code").connect(server);
    let review = client.call("review_document", json!({ "markdown": "# Plan", "waitMs": 3_600_000 }));
    let result = client.call("elicit_result", json!({ "token": review["token"], "waitMs": 3_600_000 }));
    for body in [review, result] {
        assert_eq!(body["pending"], true);
        assert_contains(&body["next"], "do not proceed");
    }
}
