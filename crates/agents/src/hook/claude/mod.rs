//! Answers the hook events of Claude Code.

mod corrections;
mod edit;
mod own_dialog;
mod permission;
mod plan;
mod verdict;

use askpanel_core::round::RowKind;
use askpanel_dialects::{Dialect, Request};
use askpanel_system::{Failure, output};
use serde_json::{Value, json};

use self::verdict::Verdict;
use super::session::Session;
use super::{no_panel, text};

/// The tools that write a file. If the hook gives no decision, a mode that accepts edits lets them run.
pub const EDITING_TOOLS: [&str; 4] = ["Edit", "Write", "MultiEdit", "NotebookEdit"];

pub fn answer(event: &Value, session: &Session) -> Result<Value, Failure> {
    let name = text(&event["hook_event_name"]);
    let mut output = match name {
        "PreToolUse" => return before_tool(event, session),
        "PermissionRequest" => json!({ "decision": decision(event, session)? }),
        "Elicitation" => session.reply_to(form(event))?,
        "PostToolUse" | "PostToolUseFailure" => match corrections::take(event) {
            Some(note) => json!({ "additionalContext": note }),
            None => return Ok(Value::Null),
        },
        "Stop" => return session.begin_pause(event, RowKind::TurnEnded, &event["last_assistant_message"]),
        "UserPromptSubmit" | "SessionEnd" => return Ok(session.end_pause(event)),
        _ => return Err(no_panel(name)),
    };
    output["hookEventName"] = name.into();
    Ok(json!({ "hookSpecificOutput": output }))
}

/// While this event's hook runs, Claude Code shows no dialog.
fn before_tool(event: &Value, session: &Session) -> Result<Value, Failure> {
    let is_edit = EDITING_TOOLS.iter().any(|tool| event["tool_name"] == *tool);
    if is_edit && plan::is_edit_of_plan_file(event) {
        return Err(Failure::Other("the plan gets its own review, once it is whole".to_owned()));
    }
    let mut output = match verdict(event, session) {
        Err(failure) if is_edit => {
            session.mark_not_applied("Nothing was written. Claude Code asks in its own dialog.".to_owned());
            return Ok(ask_instead(&failure));
        }
        verdict => pre_tool_use_output(verdict?),
    };
    output["hookEventName"] = "PreToolUse".into();
    Ok(json!({ "hookSpecificOutput": output }))
}

/// Answers a `PermissionRequest`, beside Claude Code's own dialog.
fn decision(event: &Value, session: &Session) -> Result<Value, Failure> {
    let input = Some(&event["tool_input"]).filter(|input| input.is_object());
    let input = input.ok_or_else(|| Failure::Other("a call without an input has no panel".to_owned()))?;
    session.watch_own_dialog(own_dialog::watch(event));
    match text(&event["tool_name"]) {
        "AskUserQuestion" => Ok(match questions(input, session)? {
            Verdict::Allow { input, .. } => json!({ "behavior": "allow", "updatedInput": input }),
            Verdict::Deny(message) => json!({ "behavior": "deny", "message": message }),
        }),
        "ExitPlanMode" => plan::decide(event, session),
        _ => permission::decide(event, session),
    }
}

/// Returns the reply that makes Claude Code show its own dialog, in any mode, for a call that was not reviewed.
pub fn ask_instead(failure: &Failure) -> Value {
    output::failure(failure);
    let reason = match failure {
        Failure::Other(reason) => reason.clone(),
        Failure::Invalid(_, report) => report.to_string(),
        _ => "no answer came".to_owned(),
    };
    let reason = format!("askpanel has not reviewed this: {reason}");
    json!({ "hookSpecificOutput": { "hookEventName": "PreToolUse", "permissionDecision": "ask", "permissionDecisionReason": reason } })
}

fn verdict(event: &Value, session: &Session) -> Result<Verdict, Failure> {
    let input = Some(&event["tool_input"]).filter(|input| input.is_object());
    match (event["tool_name"].as_str().unwrap_or_default(), input) {
        ("AskUserQuestion", Some(input)) => questions(input, session),
        ("ExitPlanMode", Some(input)) => plan::review(input, session),
        (tool @ ("Edit" | "Write"), Some(input)) => edit::review(tool, input, session),
        (tool, _) => Err(Failure::Other(format!("this call of {tool:?} has no panel"))),
    }
}

fn questions(input: &Value, session: &Session) -> Result<Verdict, Failure> {
    let reply =
        session.reply_to(Request::from_field(json!({ "questions": input["questions"] }), Dialect::Claude))?;
    if reply["behavior"] != "allow" {
        return Ok(Verdict::Deny(reply["message"].as_str().unwrap_or_default().to_owned()));
    }
    // These fields are overwritten, so that the model cannot supply answers of its own.
    let mut input = input.clone();
    input["answers"] = reply["updatedInput"]["answers"].clone();
    input["annotations"] = reply["updatedInput"].get("annotations").cloned().unwrap_or(json!({}));
    Ok(Verdict::Allow { input, note_for_model: String::new() })
}

fn form(event: &Value) -> Result<Request, askpanel_core::Report> {
    let mut params = json!({ "message": event["message"], "mode": event["mode"], "url": event["url"], "requestedSchema": event["requested_schema"] });
    params.as_object_mut().into_iter().for_each(|fields| fields.retain(|_, value| !value.is_null()));
    // The person must know who wants the answer.
    if let (Some(server), Some(message)) = (event["mcp_server_name"].as_str(), event["message"].as_str()) {
        params["message"] = format!("{server}: {message}").into();
    }
    Request::from_field(params, Dialect::McpForm)
}

fn pre_tool_use_output(verdict: Verdict) -> Value {
    match verdict {
        Verdict::Allow { input, note_for_model } if note_for_model.is_empty() => {
            json!({ "permissionDecision": "allow", "updatedInput": input })
        }
        Verdict::Allow { input, note_for_model } => {
            json!({ "permissionDecision": "allow", "updatedInput": input, "additionalContext": note_for_model })
        }
        Verdict::Deny(reason) => json!({ "permissionDecision": "deny", "permissionDecisionReason": reason }),
    }
}
