//! What the hooks of all agents share: asking the person, and telling them what came of it.

use std::cell::Cell;
use std::path::PathBuf;

use askpanel_core::{Answer, Report};
use askpanel_dialects::Request;
use askpanel_git::attribution;
use askpanel_system::Failure;
use serde_json::Value;

/// An agent whose own dialogs askpanel can answer.
#[derive(Clone, Copy)]
pub enum HookAgent {
    /// Claude Code, through its hooks.
    Claude,
    /// opencode, through askpanel's plugin.
    Opencode,
    /// pi, through askpanel's extension.
    Pi,
}

impl HookAgent {
    fn display_name(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Opencode => "opencode",
            Self::Pi => "pi",
        }
    }
}

/// What a hook asks about.
#[derive(Clone, Copy)]
pub enum Topic {
    /// Questions, a form or a plan.
    Dialog,
    /// An edit. The request holds lines of a file, so it must not stay stored after the hook ends.
    Edit,
}

/// Shows a hook's requests to the person.
pub trait Panel {
    /// Blocks until the person has answered, or fails if they will not.
    fn ask(&self, request: &Request, topic: Topic) -> Result<Vec<Answer>, Failure>;
}

/// One run of a hook: which agent asks, where it works, and how the person is reached.
pub struct Session<'a> {
    pub(super) agent: HookAgent,
    pub(super) folder: PathBuf,
    panel: &'a dyn Panel,
    /// Why the person's answer will not take effect, if it will not.
    not_applied: Cell<Option<String>>,
}

impl<'a> Session<'a> {
    /// `folder` is the agent's working folder, in which relative paths start.
    pub fn new(agent: HookAgent, folder: PathBuf, panel: &'a dyn Panel) -> Self {
        Self { agent, folder, panel, not_applied: Cell::default() }
    }

    pub(super) fn ask(&self, request: Result<Request, Report>) -> Result<(Request, Vec<Answer>), Failure> {
        self.ask_about(Topic::Dialog, request)
    }

    pub(super) fn ask_about(
        &self,
        topic: Topic,
        request: Result<Request, Report>,
    ) -> Result<(Request, Vec<Answer>), Failure> {
        let request = request.map_err(|report| Failure::Invalid("the event".to_owned(), report))?;
        let request = request.asked_by(attribution(Some(self.agent.display_name()), &self.folder));
        let answers = self.panel.ask(&request, topic)?;
        Ok((request, answers))
    }

    pub(super) fn reply_to(&self, request: Result<Request, Report>) -> Result<Value, Failure> {
        self.ask(request).map(|(request, answers)| request.reply(&answers))
    }

    /// Records that what the person allowed will not happen. `reason` goes into their receipt.
    pub(super) fn mark_not_applied(&self, reason: String) {
        self.not_applied.set(Some(reason));
    }

    /// Returns the message for the person's receipt: `Ok` if their answer took effect, and `Err` if it did not.
    ///
    /// `is_delivered` says whether the agent got the reply.
    pub fn finish(self, is_delivered: bool) -> Result<String, String> {
        let agent = self.agent.display_name();
        match self.not_applied.take() {
            Some(reason) => Err(reason),
            None if is_delivered => Ok(format!("{agent} has your answer.")),
            None => Err(format!("{agent} did not get your answer. Give it in {agent} itself.")),
        }
    }
}
