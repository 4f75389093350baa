//! What the person is shown of a permission, and what each agent is told of their verdict.

use serde_json::{Value, json};

use super::{hook, output_of, permission_event, verdict};
use crate::support::requests::{answered, declined, with};
use crate::support::{Inbox, Machine, assert_contains, assert_includes, assert_lacks};

/// Returns the request that the panel gets, and the hook's output after these answers.
fn run(machine: &Machine, agent: &str, event: &Value, answers: Value) -> (Value, Value) {
    let running = machine.askpanel("hook --no-open").arg(agent).stdin_json(event).spawn();
    let page = running.page();
    page.submit(answers);
    (page.envelope["request"].clone(), running.wait().json())
}

fn decision_of(output: &Value) -> &Value {
    &output["hookSpecificOutput"]["decision"]
}

fn rule(destination: &str) -> Value {
    json!({ "type": "addRules", "rules": [{ "toolName": "Bash", "ruleContent": "npm test *" }], "behavior": "allow", "destination": destination })
}

fn npm_test(machine: &Machine, suggestions: Value) -> Value {
    let input = json!({ "command": "npm test", "description": "Test", "dangerouslyDisableSandbox": true });
    with(permission_event(machine, "Bash", input), json!({ "permission_suggestions": suggestions }))
}

#[test]
fn always_keeps_just_the_suggestions_that_were_shown() {
    let machine = Machine::new();
    let mode = |mode| json!({ "type": "setMode", "mode": mode, "destination": "session" });
    let event = npm_test(
        &machine,
        json!([rule("localSettings"), rule("elsewhere"), mode("acceptEdits"), mode("bypassPermissions")]),
    );
    let (request, output) =
        run(&machine, "claude", &event, json!([answered("always", "confirm", true), verdict(true)]));
    assert_includes(
        &request,
        json!({ "command": "npm test", "folder": machine.project(), "input": { "dangerouslyDisableSandbox": true } }),
    );
    assert_eq!(request["always"], json!([{ "rule": "Bash(npm test *)", "scope": "project" }]));
    assert_eq!(
        *decision_of(&output),
        json!({ "behavior": "allow", "updatedPermissions": [rule("localSettings")] })
    );
    let (_, once) = run(&machine, "claude", &event, json!([verdict(true)]));
    assert_eq!(*decision_of(&once), json!({ "behavior": "allow" }));
}

#[test]
fn a_corrected_command_keeps_no_rule_and_the_model_is_told_of_it_once() {
    let machine = Machine::new();
    let event = npm_test(&machine, json!([rule("session")]));
    let answers = json!([
        answered("command", "text", "npm test -- a"),
        answered("always", "confirm", true),
        verdict(true)
    ]);
    let input = with(event["tool_input"].clone(), json!({ "command": "npm test -- a" }));
    assert_eq!(
        *decision_of(&run(&machine, "claude", &event, answers).1),
        json!({ "behavior": "allow", "updatedInput": input })
    );
    let after = |input: &Value| {
        hook(
            &machine,
            &with(event.clone(), json!({ "hook_event_name": "PostToolUse", "tool_input": input })),
            "",
        )
        .run()
    };
    assert_eq!(after(&json!({ "command": "ls" })).stdout, "");
    assert_contains(&output_of(after(&input))["additionalContext"], "npm test -- a");
    assert_eq!(after(&input).stdout, "");

    let (_, denied) = run(
        &machine,
        "claude",
        &event,
        json!([answered("command", "text", "npm test -- b"), verdict(false)]),
    );
    assert_eq!(decision_of(&denied)["behavior"], "deny");
    assert_contains(&decision_of(&denied)["message"], "npm test -- b");
}

#[test]
fn all_but_a_yes_denies_and_a_reason_reaches_the_model() {
    let machine = Machine::new();
    let event = npm_test(&machine, json!([]));
    for agent in ["claude", "codex"] {
        let (_, output) =
            run(&machine, agent, &event, json!([verdict(false), answered("reason", "text", "Too slow")]));
        assert_eq!(
            *decision_of(&output),
            json!({ "behavior": "deny", "message": "The person denied this. They say: Too slow" })
        );
        assert_eq!(
            decision_of(&run(&machine, agent, &event, json!([declined("approved", "confirm")])).1)["behavior"],
            "deny"
        );
        let timed_out = machine.askpanel("hook --no-open --timeout 0.1").arg(agent).stdin_json(&event).run();
        assert_eq!(timed_out.assert_code(0).stdout, "");
    }
}

#[test]
fn codex_is_offered_no_rule_and_no_correction() {
    let machine = Machine::new();
    let (request, output) =
        run(&machine, "codex", &npm_test(&machine, json!([rule("session")])), json!([verdict(true)]));
    assert_eq!([&request["editable"], &request["always"]], [&json!(false), &json!([])]);
    assert_eq!(*decision_of(&output), json!({ "behavior": "allow" }));
}

#[test]
fn a_patch_of_codex_shows_as_files_unless_a_line_is_not_understood() {
    let machine = Machine::new();
    let shown = |body: &str| {
        let event = permission_event(
            &machine,
            "apply_patch",
            json!({ "command": format!("*** Begin Patch\n{body}*** End Patch") }),
        );
        run(&machine, "codex", &event, json!([verdict(false)])).0
    };
    let patch = "*** Update File: a\n*** Move to: b\n@@ fn main\n kept\n-old\n+new\n*** Delete File: c\n";
    assert_eq!(
        shown(patch)["files"],
        json!([
            { "path": "a", "note": "moved to b", "hunks": [{ "before": "fn main\n", "after": "fn main\n" }, { "before": "kept\nold\n", "after": "kept\nnew\n" }] },
            { "path": "c", "note": "deleted", "hunks": [] },
        ])
    );
    machine.write("b", "mine\n");
    assert_contains(&shown(patch)["files"][0]["note"], "in place of the file");
    assert_contains(&shown("*** Add File: b\n+theirs\n")["files"][0]["note"], "replaces all");
    for odd in ["*** Update File: a\n *** Delete File: c\n", "*** Chmod File: c\n", "+c\n"] {
        assert_contains(&shown(odd)["command"], odd);
    }
}

#[test]
fn an_edit_shows_as_its_hunks_and_is_erased_from_the_store() {
    let machine = Machine::new();
    machine.write("keys.txt", "old-secret\n");
    let event = permission_event(
        &machine,
        "Edit",
        json!({ "file_path": "keys.txt", "old_string": "old", "new_string": "new" }),
    );
    let (request, _) = run(&machine, "claude", &event, json!([verdict(true)]));
    assert_includes(
        &request["files"],
        json!([{ "path": "keys.txt", "hunks": [{ "before": "old-secret\n", "after": "new-secret\n" }] }]),
    );
    assert_lacks(&machine.state(), "old-secret");
}

#[test]
fn another_tool_shows_as_a_call_whose_arguments_can_be_corrected() {
    let machine = Machine::new();
    let event =
        permission_event(&machine, "WebFetch", json!({ "url": "https://a.example", "prompt": "Read" }));
    let (_, output) = run(
        &machine,
        "claude",
        &event,
        json!([answered("input.url", "text", "https://b.example"), verdict(true)]),
    );
    assert_eq!(decision_of(&output)["updatedInput"], json!({ "url": "https://b.example", "prompt": "Read" }));
}

#[test]
fn a_blocked_agent_waits_only_for_an_inbox_that_is_open_and_gets_no_tab() {
    let machine = Machine::new();
    let (inbox, event) = (Inbox::start(&machine), npm_test(&machine, json!([])));
    let hook = |flags| machine.askpanel("hook codex").args(flags).stdin_json(&event);
    assert_eq!(hook("").run().assert_exit(0, "no inbox is open").stdout, "");
    let in_tab = hook("--open-permissions").spawn();
    machine.next_browser_link();
    in_tab.kill();

    inbox.keep_a_page_open(&machine);
    inbox.wait_for_rounds(0);
    let running = hook("").spawn();
    let [row] = &inbox.wait_for_rounds(1)[..] else { unreachable!() };
    assert_includes(
        row,
        json!({ "kind": "permission", "title": "npm test", "source": { "agent": "Codex" } }),
    );
    inbox.open(row).submit(json!([verdict(true)]));
    assert_eq!(output_of(running.wait())["decision"]["behavior"], "allow");
    assert_eq!(machine.browser_links().len(), 1);
}

#[test]
fn a_question_does_not_block_for_an_inbox_that_nobody_has_open() {
    let machine = Machine::new();
    let (_inbox, question) = (Inbox::start(&machine), super::recorded_event(&machine, "question"));
    assert_eq!(hook(&machine, &question, "").env("BROWSER", "false").run().assert_code(0).stdout, "");
}
