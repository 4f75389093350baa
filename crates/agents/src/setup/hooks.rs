//! The hooks that each agent is given.

use serde_json::{Value, json};

use super::agents::Agent;
use super::shell::Shell;
use super::user_flags::WAKE_FLAG;
use crate::hook::EDITING_TOOLS;

/// For a hook that waits for the person.
const WAITING_SECONDS: i64 = 86_400;
/// For one that does not. Codex allows no more at the end of a session.
const QUICK_SECONDS: i64 = 3;
const IN_INBOX: &str = "Waiting for your answer in askpanel's inbox";
const IN_BROWSER: &str = "Waiting for your answer in askpanel: in your browser, or in its inbox";
/// Claude Code puts a prefix before the tools of a plugin's server.
const ASKING_TOOLS: &str = "^mcp__.*askpanel__(elicit|ask_user_question|review_changes|review_document)$";

/// Each event with one group of hooks.
pub(super) type Hooks = Vec<(&'static str, Value)>;

fn group(matcher: Option<&str>, command: &str, timeout: i64, more: Value) -> Value {
    let mut hook = json!({ "type": "command", "command": command, "timeout": timeout });
    more.as_object().into_iter().flatten().for_each(|(key, value)| hook[key] = value.clone());
    matcher.map_or(json!({ "hooks": [hook] }), |matcher| json!({ "matcher": matcher, "hooks": [hook] }))
}

fn quick(events: &[&'static str], command: &str, timeout: i64) -> Hooks {
    events.iter().map(|event| (*event, group(None, command, timeout, Value::Null))).collect()
}

fn waiting(matcher: Option<&str>, command: &str, status: &str) -> Value {
    group(matcher, command, WAITING_SECONDS, json!({ "statusMessage": status }))
}

pub(super) fn for_claude(command: &str, reviews_edits: bool) -> Hooks {
    let mut edits = waiting(Some(&EDITING_TOOLS.join("|")), command, IN_BROWSER);
    // A killed hook cannot reply "ask", so without this a mode that accepts edits would write the file.
    edits["hooks"][0]["onFailure"] = "block".into();
    let wake = group(
        Some(ASKING_TOOLS),
        &format!("{command}{WAKE_FLAG}"),
        WAITING_SECONDS,
        json!({ "asyncRewake": true }),
    );
    let mut hooks = vec![
        ("PermissionRequest", waiting(None, command, IN_INBOX)),
        ("Elicitation", waiting(None, command, IN_BROWSER)),
        ("PostToolUse", wake),
    ];
    hooks.extend(quick(
        &["PostToolUse", "PostToolUseFailure", "Stop", "UserPromptSubmit", "SessionEnd"],
        command,
        QUICK_SECONDS,
    ));
    hooks.extend(reviews_edits.then_some(("PreToolUse", edits)));
    hooks
}

pub(super) fn for_codex(command: &str) -> Hooks {
    let mut hooks = vec![
        ("PermissionRequest", waiting(None, command, IN_INBOX)),
        (
            "Stop",
            waiting(
                None,
                command,
                "Any plan waits for your review in askpanel: in your browser, or in its inbox",
            ),
        ),
    ];
    hooks.extend(quick(&["UserPromptSubmit", "SessionEnd"], command, QUICK_SECONDS));
    hooks
}

/// Its timeouts are in milliseconds, and it shows a hook's name while that runs.
pub(super) fn for_gemini(command: &str) -> Hooks {
    let command_for_plans = command.to_owned() + &Shell::of(Agent::Gemini).deny_on_failure();
    let name = json!({ "name": "askpanel, where the plan waits for your review" });
    let mut hooks = vec![(
        "BeforeTool",
        group(Some("^exit_plan_mode$"), &command_for_plans, WAITING_SECONDS * 1000, name),
    )];
    hooks.extend(quick(
        &["Notification", "AfterTool", "BeforeAgent", "AfterAgent", "SessionEnd"],
        command,
        QUICK_SECONDS * 1000,
    ));
    hooks
}
