//! `askpanel hook`, on events as the real agents send them.

mod answers;
mod edits;
mod failures;
mod own_dialog;
mod pauses;
mod permissions;
mod plans;
mod secrets;

use std::fs;

use serde_json::{Value, json};

use crate::support::requests::{answered, with};
use crate::support::{Finished, Invocation, Machine, checkout};

/// The file that the recorded edits change, with so much between its two prices that each is a hunk.
fn prices(first: &str, last: &str) -> String {
    format!("first {first}\n{}last {last}\n", "the same\n".repeat(12))
}

/// One of `tests/agents/events`. This also writes the file that they are about.
fn recorded_event(machine: &Machine, name: &str) -> Value {
    machine.write("prices.txt", prices("euro", "euro"));
    let text = fs::read_to_string(checkout(&format!("tests/agents/events/{name}.json"))).unwrap();
    serde_json::from_str(&text.replace("{{home}}", machine.project().parent().unwrap().to_str().unwrap()))
        .unwrap()
}

/// A call in the mode in which an edit goes ahead unless the hook objects.
fn tool_event(machine: &Machine, tool: &str, input: Value) -> Value {
    json!({
        "hook_event_name": "PreToolUse",
        "permission_mode": "acceptEdits",
        "cwd": machine.project(),
        "tool_name": tool,
        "tool_input": input,
    })
}

fn permission_event(machine: &Machine, tool: &str, input: Value) -> Value {
    with(
        tool_event(machine, tool, input),
        json!({ "hook_event_name": "PermissionRequest", "session_id": "s1" }),
    )
}

fn verdict(is_allowed: bool) -> Value {
    answered("approved", "confirm", is_allowed)
}

fn hook(machine: &Machine, event: &Value, flags: &str) -> Invocation {
    machine.askpanel("hook claude").args(flags).stdin_json(event)
}

/// What it tells Claude Code.
#[track_caller]
fn output_of(finished: Finished) -> Value {
    finished.json()["hookSpecificOutput"].take()
}
