//! Reviews the plan in a call of `ExitPlanMode`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::thread;
use std::time::Duration;

use askpanel_core::kinds::WorkMode;
use askpanel_system::Failure;
use serde_json::{Value, json};

use super::verdict::Verdict;
use crate::hook::plan::{self, PlanVerdict};
use crate::hook::session::Session;
use crate::hook::text;
use crate::hook::transcript::Transcript;

const TRANSCRIPT_TRIES: usize = 20;
const RETRY_DELAY: Duration = Duration::from_millis(50);

/// Returns whether an edit is to the plan's own file. Only the transcript names that file.
pub(super) fn is_edit_of_plan_file(event: &Value) -> bool {
    let plan_file = || {
        let lines = BufReader::new(File::open(event["transcript_path"].as_str()?).ok()?)
            .lines()
            .map_while(Result::ok);
        let notes = lines
            .filter(|line| line.contains("planFilePath"))
            .filter_map(|line| serde_json::from_str::<Value>(&line).ok());
        notes.filter_map(|note| note["attachment"]["planFilePath"].as_str().map(str::to_owned)).last()
    };
    if event["permission_mode"] != "plan" {
        return false;
    }
    // Claude Code writes the transcript slightly after it calls the hook.
    let found = (0..TRANSCRIPT_TRIES).find_map(|_| {
        plan_file().or_else(|| {
            thread::sleep(RETRY_DELAY);
            None
        })
    });
    found.is_some_and(|path| event["tool_input"]["file_path"] == path)
}

/// For `PreToolUse`, which can pass words along with an approval, but cannot set a mode.
pub(super) fn review(input: &Value, session: &Session) -> Result<Verdict, Failure> {
    Ok(match plan::review(text(&input["plan"]), input["planFilePath"].as_str(), &[], session)? {
        PlanVerdict::SentBack(reason) => Verdict::Deny(reason),
        PlanVerdict::Approved(approval) => {
            let comments = Some(approval.comments).filter(|comments| !comments.is_empty());
            let note = comments
                .map(|comments| format!("The person approved the plan, with these comments:\n{comments}"));
            Verdict::Allow {
                input: with_plan(input, approval.edited),
                note_for_model: note.unwrap_or_default(),
            }
        }
    })
}

/// Returns the decision of a `PermissionRequest`.
pub(super) fn decide(event: &Value, session: &Session) -> Result<Value, Failure> {
    let (input, plan) = (&event["tool_input"], text(&event["tool_input"]["plan"]));
    let mut modes = vec![WorkMode::Ask, WorkMode::AcceptEdits];
    modes.extend(has_auto_mode(event).then_some(WorkMode::Auto));
    let approval = match plan::review(plan, input["planFilePath"].as_str(), &modes, session)? {
        PlanVerdict::SentBack(message) => return Ok(json!({ "behavior": "deny", "message": message })),
        PlanVerdict::Approved(approval) => approval,
    };
    let mode = match approval.mode {
        Some(WorkMode::AcceptEdits) => "acceptEdits",
        Some(WorkMode::Auto) => "auto",
        _ => "default",
    };
    // Left alone, it would go back to the mode from before the plan.
    let updates = json!([{ "type": "setMode", "mode": mode, "destination": "session" }]);
    Ok(
        json!({ "behavior": "allow", "updatedInput": with_plan(input, approval.amended(plan)), "updatedPermissions": updates }),
    )
}

/// A hook can turn auto mode on even where a policy forbids it. So it is offered only if this session has used it,
/// or has had its classifier look at a call, as it does in plan mode.
fn has_auto_mode(event: &Value) -> bool {
    let entries = Transcript::at(text(&event["transcript_path"]).into())
        .new_entries(&["serverClassifierRequest", r#""permissionMode":"auto""#]);
    entries
        .iter()
        .any(|entry| entry["serverClassifierRequest"].is_string() || entry["permissionMode"] == "auto")
}

fn with_plan(input: &Value, plan: Option<String>) -> Value {
    let mut input = input.clone();
    plan.into_iter().for_each(|plan| input["plan"] = plan.into());
    input
}
