//! Whatever keeps the person from saying yes to an edit, it does not go ahead: Claude Code asks.

use serde_json::{Value, json};

use super::{hook, output_of, tool_event};
use crate::support::requests::with;
use crate::support::{Finished, Machine, Page, Process, assert_contains, assert_includes};

fn edit(machine: &Machine, path: &str, old: &str) -> Value {
    tool_event(machine, "Edit", json!({ "file_path": path, "old_string": old, "new_string": "damp" }))
}

fn write(machine: &Machine, path: &str, content: &str) -> Value {
    tool_event(machine, "Write", json!({ "file_path": path, "content": content }))
}

#[track_caller]
fn assert_agent_asks(finished: Finished, reason: &str) {
    let output = output_of(finished);
    assert_includes(&output, json!({ "hookEventName": "PreToolUse", "permissionDecision": "ask" }));
    assert_contains(&output["permissionDecisionReason"], reason);
}

#[test]
fn the_agent_asks_after_a_hand_back_or_sigterm() {
    let endings: [fn(&Page, &Process); 2] = [|page, _| page.hand_back(), |_, hook| hook.signal("TERM")];
    for end in endings {
        let machine = Machine::with_repository();
        let running = hook(&machine, &edit(&machine, "limits.txt", "dry"), "").spawn();
        let page = Page::open(&machine.next_browser_link());
        page.save_entries(json!({ "patch": { "note": "Not this" } }));
        end(&page, &running);
        assert_agent_asks(running.wait(), "");
    }
}

#[test]
fn the_agent_asks_about_each_edit_that_cannot_be_shown() {
    let machine = Machine::with_repository();
    machine.write("latin.txt", b"dry caf\xe9");
    let notebook =
        tool_event(&machine, "NotebookEdit", json!({ "notebook_path": "a.ipynb", "new_source": "" }));
    let good = edit(&machine, "limits.txt", "dry");
    for (reason, invocation) in [
        ("not UTF-8", hook(&machine, &edit(&machine, "latin.txt", "dry"), "")),
        ("does not fit", hook(&machine, &edit(&machine, "limits.txt", "moist"), "")),
        ("changes nothing", hook(&machine, &write(&machine, "new.txt", ""), "")),
        ("NotebookEdit", hook(&machine, &notebook, "")),
        ("no answer came", hook(&machine, &good, "--timeout 0.2")),
        #[cfg(target_os = "linux")]
        ("no display", hook(&machine, &good, "").env("BROWSER", "")),
        ("not valid JSON", machine.askpanel("hook claude").stdin("[1")),
    ] {
        assert_agent_asks(invocation.run(), reason);
    }
}

#[test]
fn in_plan_mode_only_the_plans_own_file_goes_without_a_review() {
    let machine = Machine::with_repository();
    let plan = machine.path("plans/own.md").display().to_string();
    let noted = json!({ "type": "attachment", "attachment": { "type": "plan_mode", "planFilePath": plan } });
    let said_by_model = json!({ "type": "assistant", "message": { "planFilePath": "README.md" } });
    machine.write("transcript", format!("{noted}\n{said_by_model}\n"));
    let write_in_plan_mode = |path: &str| {
        let mode = json!({ "permission_mode": "plan", "transcript_path": machine.path("transcript") });
        hook(&machine, &with(write(&machine, path, "# Plan\n"), mode), "--timeout 0.2").run()
    };
    assert_eq!(write_in_plan_mode(&plan).stdout, "");
    for path in ["README.md", &plan.replace("own.md", "other.md")] {
        assert_agent_asks(write_in_plan_mode(path), "");
    }
}

mod slow {
    use super::*;

    #[test]
    fn the_agent_asks_about_an_edit_that_is_too_large_to_show() {
        let (machine, huge) = (Machine::with_repository(), "x".repeat(17 << 20));
        machine.write("huge.txt", format!("dry\n{huge}"));
        for (reason, event) in [
            ("limit of 16 MiB", edit(&machine, "huge.txt", "dry")),
            ("limit of 16 MiB", write(&machine, "new.txt", &huge)),
            ("limit of 8 MiB", write(&machine, "new.txt", &huge[8 << 20..])),
        ] {
            assert_agent_asks(hook(&machine, &event, "").run(), reason);
        }
    }
}
