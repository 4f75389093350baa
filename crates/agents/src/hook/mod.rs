//! Answers an agent's own dialogs. Each agent's events and replies have a module of their own.

mod claude;
mod codex;
mod gemini;
mod opencode;
mod permission;
mod pi;
mod plan;
mod session;
mod text_file;
mod transcript;
mod wake;

use askpanel_core::Report;
use askpanel_core::json::parse_bytes;
use askpanel_system::Failure;
use serde_json::{Value, json};

pub(crate) use self::claude::EDITING_TOOLS;
pub(crate) use self::gemini::NOT_REVIEWED;
pub use self::session::{HookAgent, Panel, Session, Topic};
pub use self::wake::late_answers;

/// Parses an event. One that is no JSON, as with half of a character in a tool's output, is an error only if it may be
/// of a call that must not go ahead unreviewed.
pub fn read_event(bytes: &[u8]) -> Result<Value, Report> {
    parse_bytes(bytes).or_else(|report| {
        let has = |word: &str| String::from_utf8_lossy(bytes).contains(&format!("\"{word}\""));
        let is_harmless = has("hook_event_name") && !has("PreToolUse") && !has("BeforeTool");
        if is_harmless {
            Ok(json!({ "hook_event_name": format!("unreadable: {report}") }))
        } else {
            Err(report)
        }
    })
}

/// Asks the person about an event, and returns the reply for the agent. That is null if the event needs none.
///
/// An event that could not be read is passed as its error, because some agents need a reply even then.
pub fn answer(event: Result<Value, Failure>, session: &Session) -> Result<Value, Failure> {
    match (session.agent, event) {
        (HookAgent::Claude, Ok(event)) => claude::answer(&event, session),
        // The event may have been an edit, which must not go ahead unreviewed.
        (HookAgent::Claude, Err(failure)) => Ok(claude::ask_instead(&failure)),
        (HookAgent::Codex, event) => codex::answer(&event?, session),
        (HookAgent::Gemini, event) => Ok(gemini::answer(event, session)),
        (HookAgent::Opencode, event) => opencode::answer(event?, session),
        (HookAgent::Pi, event) => pi::answer(event?, session),
    }
}

/// Returns the text of a field, or an empty one.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn no_panel(event: &str) -> Failure {
    Failure::Other(format!("the event {event:?} has no panel"))
}
