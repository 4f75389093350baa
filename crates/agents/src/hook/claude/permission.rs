//! Answers Claude Code's request for leave to run a tool.

use askpanel_system::Failure;
use serde_json::{Value, json};

use super::{EDITING_TOOLS, corrections, edit};
use crate::hook::permission::{Call, Decision, Subject, change_to, correction_note};
use crate::hook::session::Session;
use crate::hook::text;

/// Returns the decision of a `PermissionRequest`.
pub(super) fn decide(event: &Value, session: &Session) -> Result<Value, Failure> {
    let (tool, input) = (text(&event["tool_name"]), &event["tool_input"]);
    let subject = match tool {
        "Bash" | "PowerShell" => Subject::Command,
        "Edit" | "Write" => {
            change_to(&input["file_path"], session, |before| edit::proposed_text(tool, input, before))
        }
        _ => Subject::Call,
    };
    let updates = updates_to_keep(event);
    let grants = updates.iter().filter_map(|update| grants_in(update)).flatten().collect();
    Ok(match (Call { tool, input, subject, is_editable: true, grants }).ask(session)? {
        Decision::Deny(message) => json!({ "behavior": "deny", "message": message }),
        Decision::Allow { corrected: Some(input), .. } => {
            corrections::keep(event, &input, &correction_note(tool, &input));
            json!({ "behavior": "allow", "updatedInput": input })
        }
        Decision::Allow { is_always: true, .. } => {
            json!({ "behavior": "allow", "updatedPermissions": updates })
        }
        Decision::Allow { .. } => json!({ "behavior": "allow" }),
    })
}

/// Returns those of Claude Code's suggestions that can be shown exactly, if they would spare such a call its dialog.
fn updates_to_keep(event: &Value) -> Vec<&Value> {
    let is_edit = EDITING_TOOLS.contains(&text(&event["tool_name"]));
    let suggestions = event["permission_suggestions"].as_array().into_iter().flatten();
    // Nobody expects the answer to a command to change the mode for edits.
    let updates = Vec::from_iter(
        suggestions.filter(|update| grants_in(update).is_some() && (is_edit || update["type"] != "setMode")),
    );
    let is_command = event["tool_input"]["command"].is_string();
    if is_command && updates.iter().all(|update| update["type"] != "addRules") { Vec::new() } else { updates }
}

/// Returns what a suggestion grants, as the dialect has it. It is `None` for one that askpanel does not know.
fn grants_in(update: &Value) -> Option<Vec<Value>> {
    let scope = match text(&update["destination"]) {
        "session" => "session",
        "localSettings" => "project",
        "projectSettings" => "shared",
        "userSettings" => "user",
        _ => return None,
    };
    let rule = |rule: &Value| {
        let content = rule["ruleContent"].as_str().map(|content| format!("({content})"));
        Some(
            json!({ "rule": rule["toolName"].as_str()?.to_owned() + &content.unwrap_or_default(), "scope": scope }),
        )
    };
    let folder = |folder: &Value| Some(json!({ "folder": folder.as_str()?, "scope": scope }));
    match text(&update["type"]) {
        "addRules" if update["behavior"] == "allow" => update["rules"].as_array()?.iter().map(rule).collect(),
        "addDirectories" => update["directories"].as_array()?.iter().map(folder).collect(),
        "setMode" if update["mode"] == "acceptEdits" => Some(vec![json!({ "edits": true, "scope": scope })]),
        _ => None,
    }
}
