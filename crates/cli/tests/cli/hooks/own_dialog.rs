//! Claude Code's own dialog shows beside the panel, and the first answer wins.

use std::fs::File;
use std::io::Write;

use serde_json::{Value, json};

use super::{hook, output_of, permission_event, verdict};
use crate::support::requests::with;
use crate::support::{Inbox, Machine, Process};

const LONG_AGO: &str = "2020-01-01T00:00:00.000Z";
const FROM_NOW_ON: &str = "2999-01-01T00:00:00.000Z";

fn set_status(machine: &Machine, status: &str) {
    machine.write(machine.home().join(".claude/sessions/7.json"), json!({ "status": status }).to_string());
}

fn note(machine: &Machine, entry: Value) {
    let mut transcript =
        File::options().create(true).append(true).open(machine.path("transcript.jsonl")).unwrap();
    writeln!(transcript, "{entry}").unwrap();
}

fn note_call(machine: &Machine, id: &str, command: &str) {
    note(
        machine,
        json!({ "message": { "content": [{ "type": "tool_use", "id": id, "name": "Bash", "input": { "command": command } }] } }),
    );
}

fn note_start(machine: &Machine, id: &str, timestamp: &str) {
    note(machine, json!({ "type": "call-started", "toolUseId": id, "timestamp": timestamp }));
}

fn start(machine: &Machine, flags: &str) -> Process {
    set_status(machine, "waiting");
    let event = permission_event(machine, "Bash", json!({ "command": "make", "timeout": 5 }));
    let event = with(event, json!({ "transcript_path": machine.path("transcript.jsonl") }));
    hook(machine, &event, flags).env("CLAUDE_PID", "7").env("CLAUDE_CODE_SESSION_ATTENDED", "1").spawn()
}

#[test]
fn the_round_closes_when_the_call_begins_or_the_dialog_goes() {
    let answers: [fn(&Machine); 2] =
        [|machine| note_start(machine, "ours", FROM_NOW_ON), |machine| set_status(machine, "busy")];
    for answer_in_terminal in answers {
        let machine = Machine::new();
        note_call(&machine, "ours", "make");
        let running = start(&machine, "--no-open");
        assert_eq!(
            running.page().snapshot_after(|| answer_in_terminal(&machine))["roundStatus"],
            "answered-in-terminal"
        );
        assert_eq!(running.wait().assert_code(0).stdout, "");
    }
}

#[test]
fn neither_another_call_nor_an_earlier_one_like_it_closes_it() {
    let machine = Machine::new();
    let running = start(&machine, "--no-open");
    let page = running.page();
    for (id, command, timestamp) in [("earlier", "make", LONG_AGO), ("other", "ls", FROM_NOW_ON)] {
        note_call(&machine, id, command);
        note_start(&machine, id, timestamp);
    }
    page.submit(json!([verdict(true)]));
    assert_eq!(output_of(running.wait())["decision"]["behavior"], "allow");
}

#[test]
fn an_answer_that_comes_second_is_not_passed_on() {
    let machine = Machine::new();
    let (inbox, running) = (Inbox::start(&machine), start(&machine, ""));
    let page = inbox.open(&inbox.wait_for_rounds(1)[0]);
    // While it is stopped, the hook sees neither answer.
    running.signal("STOP");
    note_call(&machine, "ours", "make");
    note_start(&machine, "ours", FROM_NOW_ON);
    page.submit(json!([verdict(false)]));
    running.signal("CONT");
    assert_eq!(running.wait().stdout, "");
    assert_eq!(
        page.snapshot()["receipt"]["message"],
        "This was answered in the terminal first, and that answer counts."
    );
}

#[test]
fn without_a_terminal_it_does_not_wait_unseen() {
    let machine = Machine::new();
    let event = permission_event(&machine, "Bash", json!({ "command": "make" }));
    assert_eq!(
        hook(&machine, &event, "").env("CLAUDE_PID", "7").run().assert_exit(0, "no inbox is open").stdout,
        ""
    );
}
