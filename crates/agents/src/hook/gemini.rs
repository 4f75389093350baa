//! Answers the hook events of Gemini CLI. A hook can stop a plan, but cannot approve one or answer a dialog.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use askpanel_core::round::RowKind;
use askpanel_system::{Failure, output};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::session::Session;
use super::transcript::Transcript;
use super::{no_panel, plan, text};

/// Without a terminal, Gemini CLI approves any plan that a hook has not denied, even after the reply "ask".
pub(crate) const NOT_REVIEWED: &str = r#"{"decision":"deny","reason":"The plan got no review in askpanel, so it is not approved. Tell the person, and stop."}"#;

/// There is always a reply, as Gemini CLI would otherwise look for one in what went to stderr.
pub(super) fn answer(event: Result<Value, Failure>, session: &Session) -> Value {
    let event = event.inspect_err(output::failure).unwrap_or_default();
    let may_be_plan = event["hook_event_name"].as_str().is_none_or(|name| name == "BeforeTool");
    match reply(&event, session).inspect_err(output::failure) {
        Err(_) if may_be_plan && has_terminal(&event) => json!({ "decision": "ask" }),
        Err(_) if may_be_plan => serde_json::from_str(NOT_REVIEWED).unwrap_or_default(),
        Err(_) | Ok(Value::Null) => json!({}),
        Ok(reply) => reply,
    }
}

/// No event says so. But only its terminal interface logs what the person types, in a file beside the transcripts.
fn has_terminal(event: &Value) -> bool {
    let log = Path::new(text(&event["transcript_path"]))
        .ancestors()
        .nth(2)
        .and_then(|folder| fs::read(folder.join("logs.json")).ok());
    let typed: Vec<Value> = log.and_then(|log| serde_json::from_slice(&log).ok()).unwrap_or_default();
    let time = |entry: &Value| text(&entry["timestamp"]).parse::<Timestamp>().ok();
    // A session may have been resumed without one, so its last prompt must be in that log.
    let messages = Transcript::at(text(&event["transcript_path"]).into()).new_entries(&[r#""type":"user""#]);
    let is_prompt =
        |entry: &&Value| entry["type"] == "user" && entry["content"][0]["functionResponse"].is_null();
    let prompted = messages.iter().rfind(is_prompt).and_then(time);
    let is_last_prompt = |typed| {
        prompted.is_some_and(|prompted| prompted.duration_since(typed) < SignedDuration::from_mins(1))
    };
    typed
        .iter()
        .filter(|entry| entry["sessionId"] == event["session_id"])
        .filter_map(time)
        .any(is_last_prompt)
}

fn reply(event: &Value, session: &Session) -> Result<Value, Failure> {
    match text(&event["hook_event_name"]) {
        "BeforeTool" if event["tool_name"] == "exit_plan_mode" => {
            Ok(match plan::review_file(&plan_file(event)?, session)? {
                Some(reason) => json!({ "decision": "deny", "reason": reason }),
                None => {
                    session.add_to_receipt("Gemini CLI has your answer. In a terminal, it now asks you to confirm, which a hook cannot do.");
                    Value::Null
                }
            })
        }
        "Notification" => session.begin_pause(event, RowKind::InTerminal, &event["message"]),
        "AfterAgent" => session.begin_pause(event, RowKind::TurnEnded, &event["prompt_response"]),
        "BeforeAgent" | "AfterTool" | "SessionEnd" => Ok(session.end_pause(event)),
        name => Err(no_panel(name)),
    }
}

fn plan_file(event: &Value) -> Result<PathBuf, Failure> {
    let folder =
        PathBuf::from(env::var_os("GEMINI_PLANS_DIR").ok_or(Failure::Usage("GEMINI_PLANS_DIR is not set"))?);
    let name = Path::new(text(&event["tool_input"]["plan_filename"]));
    let name = name.strip_prefix(&folder).unwrap_or(name);
    let is_within = name.components().all(|part| matches!(part, Component::Normal(_)));
    is_within
        .then(|| folder.join(name))
        .ok_or(Failure::Usage("the plan is not in Gemini CLI's folder for plans"))
}
