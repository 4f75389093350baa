//! An agent that has finished its turn is a row in the inbox.

use serde_json::json;

use crate::support::{Inbox, Machine, assert_includes, assert_lacks};

const WORDS: &str = "All **green**.\n\nShall I push?";

fn send(machine: &Machine, agent: &str, name: &str) -> String {
    let event = json!({ "hook_event_name": name, "session_id": "s1", "cwd": machine.project(), "last_assistant_message": WORDS, "prompt_response": WORDS });
    machine.askpanel("hook").arg(agent).stdin_json(&event).run().assert_code(0).stdout
}

#[test]
fn it_is_listed_once_with_its_last_words_until_the_person_writes_again() {
    let machine = Machine::new();
    let inbox = Inbox::start(&machine);
    // What these hooks print goes into the model's context.
    for (agent, [end, begin], printed) in [
        ("claude", ["Stop", "UserPromptSubmit"], ""),
        ("codex", ["Stop", "SessionEnd"], ""),
        ("gemini", ["AfterAgent", "BeforeAgent"], "{}\n"),
    ] {
        assert_eq!([send(&machine, agent, end), send(&machine, agent, end)], [printed; 2]);
        assert_includes(
            &inbox.wait_for_rounds(1)[0],
            json!({ "kind": "turn-ended", "title": "All green.", "words": WORDS, "source": { "project": "shop" } }),
        );
        assert_eq!(send(&machine, agent, begin), printed);
        inbox.wait_for_rounds(0);
    }
}

#[test]
fn without_an_inbox_its_words_are_not_kept() {
    let machine = Machine::new();
    send(&machine, "claude", "Stop");
    assert_lacks(&machine.state(), "green");
}
