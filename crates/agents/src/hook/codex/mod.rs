//! Answers the hook events of Codex. It shows no dialog while a hook runs, and takes no rule or correction from one.

mod patch;

use askpanel_core::round::RowKind;
use askpanel_system::{Failure, output};
use serde_json::{Value, json};

use super::permission::{Call, Decision, Subject};
use super::plan::{self, PlanVerdict};
use super::session::Session;
use super::transcript::Transcript;
use super::{no_panel, text};

const CONFIRM_PLAN: &str =
    "Codex now asks in its terminal whether to implement this plan. A hook cannot answer that.";

pub(super) fn answer(event: &Value, session: &Session) -> Result<Value, Failure> {
    match text(&event["hook_event_name"]) {
        "PermissionRequest" => permission(event, session),
        "Stop" => match last_plan(event) {
            Some(plan) => review(&plan, event, session),
            None => session.begin_pause(event, RowKind::TurnEnded, &event["last_assistant_message"]),
        },
        "UserPromptSubmit" | "SessionEnd" => Ok(session.end_pause(event)),
        name => Err(no_panel(name)),
    }
}

fn permission(event: &Value, session: &Session) -> Result<Value, Failure> {
    let (tool, input) = (text(&event["tool_name"]), &event["tool_input"]);
    let subject = match tool {
        "Bash" => Subject::Command,
        "apply_patch" => {
            patch::files(text(&input["command"]), &session.folder).map_or(Subject::Command, Subject::Files)
        }
        _ => Subject::Call,
    };
    let decision =
        match (Call { tool, input, subject, is_editable: false, grants: Vec::new() }).ask(session)? {
            Decision::Allow { .. } => json!({ "behavior": "allow" }),
            Decision::Deny(message) => json!({ "behavior": "deny", "message": message }),
        };
    Ok(json!({ "hookSpecificOutput": { "hookEventName": "PermissionRequest", "decision": decision } }))
}

/// Returns the plan with which this turn ends. Only the transcript has it.
fn last_plan(event: &Value) -> Option<String> {
    // A plan that has been sent back is followed by the hook's words.
    let entries = Transcript::at(text(&event["transcript_path"]).into())
        .new_entries(&[r#""type":"Plan""#, "<hook_prompt"]);
    let last = &entries.last()?["payload"];
    let is_of_this_turn = last["turn_id"] == event["turn_id"] && last["item"]["type"] == "Plan";
    last["item"]["text"].as_str().filter(|_| is_of_this_turn).map(str::to_owned)
}

fn review(plan: &str, event: &Value, session: &Session) -> Result<Value, Failure> {
    let reason = match plan::review(plan, event["session_id"].as_str(), &[], session) {
        Ok(PlanVerdict::SentBack(reason)) => Some(reason),
        Ok(PlanVerdict::Approved(approval)) => match approval.amended(plan) {
            Some(amended) => {
                session.add_to_receipt(
                    "Codex works your edits and comments in, and then presents the plan again.",
                );
                Some(format!(
                    "The person approves the plan with changes. Work them in, and present it again. Their version:\n{amended}"
                ))
            }
            None => {
                session.add_to_receipt(CONFIRM_PLAN);
                None
            }
        },
        Err(failure) => {
            output::failure(&failure);
            None
        }
    };
    match reason {
        Some(reason) => Ok(json!({ "decision": "block", "reason": reason })),
        None => session.begin_pause(
            event,
            RowKind::InTerminal,
            &"Codex asks whether to implement its plan.".into(),
        ),
    }
}
