//! The agents' settings as `askpanel setup` wrote them.

use std::fs;

use serde_json::{Value, json};

use super::fixture_path;
use crate::support::mcp::Host;
use crate::support::requests::{answered, questionnaire};
use crate::support::{
    BINARY, Invocation, Machine, Page, array, assert_contains, assert_lacks, read_json, string,
};

/// Each fixture's agent, and its place in the home folder.
const SETTINGS: [(&str, &str, &str); 5] = [
    ("claude-settings.json", "claude", ".claude/settings.json"),
    ("claude.json", "claude", ".claude.json"),
    ("codex.toml", "codex", ".codex/config.toml"),
    ("gemini.json", "gemini", ".gemini/settings.json"),
    ("opencode.json", "opencode", ".config/opencode/opencode.json"),
];

fn set_up_machine() -> Machine {
    let machine = Machine::new();
    for (name, _, place) in SETTINGS {
        let text = fs::read_to_string(fixture_path("settings").join(name)).unwrap();
        machine.write(machine.home().join(place), text.replace("{{program}}", BINARY));
    }
    machine
}

/// Picks SQLite in the browser that a hook opens, and returns all that the hook prints.
fn output_after_answering(machine: &Machine, hook: Invocation, input: &Value) -> Value {
    let running = hook.stdin_json(input).spawn();
    Page::open(&machine.next_browser_link()).submit(json!([answered("q1", "select", "SQLite")]));
    running.wait().assert_code(0).json()
}

#[test]
fn claude_codes_hook_still_brings_an_answer() {
    let machine = set_up_machine();
    let settings = read_json(machine.home().join(".claude/settings.json"));
    let command = string(&settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]);
    let event = json!({
        "hook_event_name": "PreToolUse",
        "cwd": machine.project(),
        "tool_name": "AskUserQuestion",
        "tool_input": questionnaire(),
    });
    let output = output_after_answering(&machine, machine.shell(command), &event);
    assert_eq!(
        output["hookSpecificOutput"]["updatedInput"]["answers"],
        json!({ "Which database?": "SQLite" })
    );
}

/// They write the request, close stdin, and read all of stdout as one JSON value.
#[test]
fn the_plugins_still_get_their_replies() {
    let machine = Machine::new();
    let reply_to =
        |agent| output_after_answering(&machine, machine.askpanel("hook").arg(agent), &questionnaire());
    assert_eq!(reply_to("opencode"), json!({ "answers": [["SQLite"]] }));
    assert_contains(&reply_to("pi")["content"][0]["text"], "SQLite");
}

#[test]
fn the_mcp_server_still_starts() {
    let machine = set_up_machine();
    let server = read_json(machine.home().join(".claude.json"))["mcpServers"]["askpanel"].take();
    let command = machine.program(string(&server["command"]));
    let command = array(&server["args"]).iter().fold(command, |command, word| command.arg(string(word)));
    assert!(
        Host::new().connect(command.args("--port 0")).tools().iter().any(|tool| tool["name"] == "elicit")
    );
}

#[test]
fn setup_brings_them_up_to_date_and_can_remove_them() {
    for agent in ["claude", "codex", "gemini", "opencode"] {
        let [updated, removed] = [set_up_machine(), set_up_machine()];
        updated.bare_askpanel("setup").arg(agent).run().assert_code(0);
        assert_contains(&updated.bare_askpanel("doctor").run().stdout, "Its settings are up to date");
        removed.bare_askpanel("setup --remove").arg(agent).run().assert_code(0);
        for (_, _, place) in SETTINGS.iter().filter(|(_, own, _)| *own == agent) {
            assert_lacks(&fs::read_to_string(removed.home().join(place)).unwrap_or_default(), "askpanel");
        }
    }
}
