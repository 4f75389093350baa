//! The hook events of Claude Code, and its answers to them.

use askpanel_core::internal::{Dialect, Request};
use serde_json::{Value, json};

use super::person::Person;
use super::verdict::Verdict;
use super::{edit, plan};
use crate::failure::Failure;
use crate::output;

/// The tools that write a file. Where the hook says nothing, a mode that accepts edits lets them.
pub const EDITING_TOOLS: [&str; 4] = ["Edit", "Write", "MultiEdit", "NotebookEdit"];

pub fn answer(event: &Value, person: &Person) -> Result<Value, Failure> {
    let name = event["hook_event_name"].as_str().unwrap_or_default();
    let is_edit = EDITING_TOOLS.iter().any(|tool| event["tool_name"] == *tool);
    if is_edit && plan::is_being_written(event) {
        return Err(Failure::Other("the plan gets its own review, once it is whole".to_owned()));
    }
    let mut output = match name {
        "PreToolUse" => match verdict(event, person) {
            Err(failure) if is_edit => {
                person.disappoint("Nothing was written. Claude Code asks in its own dialog.".to_owned());
                return Ok(ask_instead(&failure));
            }
            verdict => before_use(verdict?),
        },
        "PermissionRequest" => json!({ "decision": permission(verdict(event, person)?, person) }),
        "Elicitation" => person.reply_to(form(event))?,
        _ => return Err(Failure::Other(format!("the event {name:?} has no panel"))),
    };
    output["hookEventName"] = name.into();
    Ok(json!({ "hookSpecificOutput": output }))
}

/// Has Claude Code show its own dialog, whatever its mode, for a call that got no review.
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

fn verdict(event: &Value, person: &Person) -> Result<Verdict, Failure> {
    let input = Some(&event["tool_input"]).filter(|input| input.is_object());
    match (event["tool_name"].as_str().unwrap_or_default(), input) {
        ("AskUserQuestion", Some(input)) => questions(input, person),
        ("ExitPlanMode", Some(input)) => plan::review(input, person),
        (tool @ ("Edit" | "Write"), Some(input)) => edit::review(tool, input, person),
        (tool, _) => Err(Failure::Other(format!("this call of {tool:?} has no panel"))),
    }
}

fn questions(input: &Value, person: &Person) -> Result<Verdict, Failure> {
    let reply =
        person.reply_to(Request::from_field(json!({ "questions": input["questions"] }), Dialect::Claude))?;
    if reply["behavior"] != "allow" {
        return Ok(Verdict::Deny(reply["message"].as_str().unwrap_or_default().to_owned()));
    }
    // Only what the person gave may stand as an answer, whatever the model has put there.
    let mut input = input.clone();
    input["answers"] = reply["updatedInput"]["answers"].clone();
    input["annotations"] = reply["updatedInput"].get("annotations").cloned().unwrap_or(json!({}));
    Ok(Verdict::Allow { input, news: String::new() })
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

fn before_use(verdict: Verdict) -> Value {
    match verdict {
        Verdict::Allow { input, news } if news.is_empty() => {
            json!({ "permissionDecision": "allow", "updatedInput": input })
        }
        Verdict::Allow { input, news } => {
            json!({ "permissionDecision": "allow", "updatedInput": input, "additionalContext": news })
        }
        Verdict::Deny(reason) => json!({ "permissionDecision": "deny", "permissionDecisionReason": reason }),
    }
}

/// Here an allowed call has no way to tell the model anything.
fn permission(verdict: Verdict, person: &Person) -> Value {
    match verdict {
        Verdict::Allow { input, news } if news.is_empty() => {
            json!({ "behavior": "allow", "updatedInput": input })
        }
        Verdict::Allow { news, .. } => {
            person.disappoint(
                "The call has not run yet. The model reads your changes first, and then asks again."
                    .to_owned(),
            );
            json!({ "behavior": "deny", "message": format!("The call did not run, so that you could read this first. Make it again as the person wants it.\n{news}") })
        }
        Verdict::Deny(message) => json!({ "behavior": "deny", "message": message }),
    }
}
