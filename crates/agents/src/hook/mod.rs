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

use askpanel_system::Failure;
use serde_json::Value;

pub(crate) use self::claude::EDITING_TOOLS;
pub(crate) use self::gemini::NOT_REVIEWED;
pub use self::session::{HookAgent, Panel, Session, Topic};
pub use self::wake::late_answers;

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
