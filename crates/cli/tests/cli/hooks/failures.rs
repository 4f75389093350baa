//! A hook that cannot do its job lets its agent go.

use serde_json::{Value, json};

use super::{hook, recorded_event};
use crate::support::requests::{typed_answers, with};
use crate::support::{Invocation, Machine, Page, Process, assert_contains};

/// Exit code 2 would block the call.
#[test]
fn whatever_goes_wrong_the_agents_own_dialog_asks_and_it_does_not_exit_2() {
    let machine = Machine::new();
    let (question, edit) = (recorded_event(&machine, "question"), recorded_event(&machine, "edit"));
    let question_with = |changes| hook(&machine, &with(question.clone(), changes), "");
    for (invocation, code, reason) in [
        (hook(&machine, &Value::Null, ""), 0, "has no panel"),
        (question_with(json!({ "hook_event_name": "PreCompact" })), 0, "has no panel"),
        (question_with(json!({ "tool_name": "Bash" })), 0, "has no panel"),
        (question_with(json!({ "tool_input": { "questions": 5 } })), 0, "/questions"),
        (
            machine.askpanel("hook claude").stdin(r#"{"hook_event_name": "PostToolUse", "a": "\ud83d"#),
            0,
            "unreadable",
        ),
        (hook(&machine, &question, "--nonsense"), 1, "unexpected argument"),
        (hook(&machine, &question, "--no-open --timeout 0.1"), 0, "timeout"),
        #[cfg(target_os = "linux")]
        (hook(&machine, &question, "").env("BROWSER", ""), 0, "no display, and no inbox"),
        (hook(&machine, &question, "").env("BROWSER", "false"), 0, "no browser opened"),
    ] {
        assert_eq!(invocation.run().assert_exit(code, reason).stdout, "");
    }

    // Silence would let an edit through, and what cannot be read may be one.
    let edit_with = |changes| {
        let input = with(edit["tool_input"].clone(), changes);
        hook(&machine, &with(edit.clone(), json!({ "tool_input": input })), "")
    };
    for (invocation, reason) in [
        (machine.askpanel("hook claude"), "empty"),
        (machine.askpanel("hook claude").stdin("[1"), "not valid JSON"),
        (edit_with(json!({ "replace_all": false })), "does not fit"),
        (edit_with(json!({ "file_path": "." })), "not a file"),
    ] {
        assert_contains(&invocation.run().assert_exit(0, reason).stdout, r#""permissionDecision": "ask""#);
    }
}

/// Both Submit and "Answer in the terminal" must end the wait of a hook whose store has failed.
fn assert_person_can_end_the_wait(start: fn(&Machine) -> Invocation, break_store: fn(&Machine, &Process)) {
    let printed_after = |act: fn(&Page)| {
        let machine = Machine::new();
        let running = start(&machine).stdin_json(&recorded_event(&machine, "question")).spawn();
        let page = running.page();
        break_store(&machine, &running);
        act(&page);
        running.wait().assert_code(0).stdout
    };
    assert_contains(&printed_after(|page| page.submit(typed_answers("DuckDB"))), "DuckDB");
    assert_eq!(printed_after(Page::hand_back), "");
}

#[cfg(target_os = "linux")]
#[test]
fn the_person_can_end_the_wait_though_the_disk_is_full() {
    assert_person_can_end_the_wait(
        |machine| machine.askpanel_after("trap '' XFSZ", "hook claude --no-open"),
        |_, running| running.limit_file_size("1"),
    );
}

#[test]
fn the_person_can_end_the_wait_though_the_store_is_damaged() {
    assert_person_can_end_the_wait(
        |machine| machine.askpanel("hook claude --no-open"),
        |machine, _| {
            // Another's write has the first process read the file again.
            let other = hook(machine, &recorded_event(machine, "plan"), "--no-open").spawn();
            other.link();
            other.kill();
            machine.damage_store();
        },
    );
}
