//! Answers an agent's own dialogs. Each agent's events and replies have a module of their own.

mod claude;
mod opencode;
mod pi;
mod session;

use askpanel_system::Failure;
use serde_json::Value;

pub(crate) use self::claude::EDITING_TOOLS;
pub use self::session::{HookAgent, Panel, Session, Topic};

/// Asks the person about an event, and returns the reply for the agent.
///
/// An event that could not be read is passed as its error, because some agents need a reply even then.
pub fn answer(event: Result<Value, Failure>, session: &Session) -> Result<Value, Failure> {
    match (session.agent, event) {
        (HookAgent::Claude, Ok(event)) => claude::answer(&event, session),
        // The event may have been an edit, which must not go ahead unreviewed.
        (HookAgent::Claude, Err(failure)) => Ok(claude::ask_instead(&failure)),
        (HookAgent::Opencode, event) => opencode::answer(event?, session),
        (HookAgent::Pi, event) => pi::answer(event?, session),
    }
}
