//! What the hooks of all agents share: asking the person, and telling them what came of it.

use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

use askpanel_core::round::{OwnDialog, RowKind};
use askpanel_core::{Answer, Report};
use askpanel_dialects::Request;
use askpanel_git::attribution;
use askpanel_system::Failure;
use serde_json::Value;

use super::text;

/// An agent whose own dialogs askpanel can answer.
#[derive(Clone, Copy, PartialEq)]
pub enum HookAgent {
    /// Claude Code, through its hooks.
    Claude,
    /// Codex, through its hooks.
    Codex,
    /// Gemini CLI, through its hooks.
    Gemini,
    /// opencode, through askpanel's plugin.
    Opencode,
    /// pi, through askpanel's extension.
    Pi,
}

impl HookAgent {
    pub(crate) fn display_name(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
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
    /// The review of an edit. The request holds lines of a file, so it must not stay stored after the hook ends.
    Edit,
    /// Leave to run a tool. It opens no tab.
    Permission,
    /// The same for an edit, which must not stay stored either.
    PermissionToEdit,
}

/// How a hook reaches the person.
pub trait Panel {
    /// Blocks until the person has answered, or fails if they will not.
    fn ask(
        &self,
        request: &Request,
        topic: Topic,
        own_dialog: &dyn Fn() -> OwnDialog,
    ) -> Result<Vec<Answer>, Failure>;

    /// Blocks until a round of the MCP server has ended. Returns its answers as a message, unless the model has them.
    fn late_answers(&self, token: &str) -> Result<Option<String>, Failure>;

    /// Has the inbox list an agent that has paused, with its last words.
    fn begin_pause(
        &self,
        session: &str,
        kind: RowKind,
        agent: &str,
        folder: &Path,
        words: &str,
    ) -> Result<(), Failure>;

    /// Takes it off the list.
    fn end_pause(&self, session: &str);
}

/// One run of a hook: which agent asks, where it works, and how the person is reached.
pub struct Session<'a> {
    pub(super) agent: HookAgent,
    pub(super) folder: PathBuf,
    pub(super) panel: &'a dyn Panel,
    /// Without it, the agent shows no dialog while the hook runs.
    own_dialog: OnceCell<Box<dyn Fn() -> OwnDialog>>,
    /// What the person is told in place of "… has your answer". It is an error if the answer will not take effect.
    receipt: Cell<Option<Result<String, String>>>,
}

impl<'a> Session<'a> {
    /// `folder` is the agent's working folder, in which relative paths start.
    pub fn new(agent: HookAgent, folder: PathBuf, panel: &'a dyn Panel) -> Self {
        Self { agent, folder, panel, own_dialog: OnceCell::new(), receipt: Cell::default() }
    }

    /// Says how to tell whether the agent asks the same in its own dialog.
    pub(super) fn watch_own_dialog(&self, state: impl Fn() -> OwnDialog + 'static) {
        self.own_dialog.get_or_init(|| Box::new(state));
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
        let own_dialog = || self.own_dialog.get().map_or(OwnDialog::Absent, |state| state());
        let answers = self.panel.ask(&request, topic, &own_dialog)?;
        if own_dialog() == OwnDialog::Answered {
            self.mark_not_applied(
                "This was answered in the terminal first, and that answer counts.".to_owned(),
            );
            return Err(Failure::Other("the person has answered in the terminal".to_owned()));
        }
        Ok((request, answers))
    }

    pub(super) fn reply_to(&self, request: Result<Request, Report>) -> Result<Value, Failure> {
        self.ask(request).map(|(request, answers)| request.reply(&answers))
    }

    /// Lists the agent in the inbox as paused. `event` has its `session_id`. The agent needs no reply.
    pub(super) fn begin_pause(&self, event: &Value, kind: RowKind, words: &Value) -> Result<Value, Failure> {
        let (session, agent) = (text(&event["session_id"]), self.agent.display_name());
        self.panel.begin_pause(session, kind, agent, &self.folder, text(words).trim()).map(|()| Value::Null)
    }

    pub(super) fn end_pause(&self, event: &Value) -> Value {
        self.panel.end_pause(text(&event["session_id"]));
        Value::Null
    }

    /// Records that what the person allowed will not happen. `reason` goes into their receipt.
    pub fn mark_not_applied(&self, reason: String) {
        self.receipt.set(Some(Err(reason)));
    }

    /// Records what the person must know once the agent has their answer.
    pub(super) fn add_to_receipt(&self, words: &str) {
        self.receipt.set(Some(Ok(words.to_owned())));
    }

    /// Returns the message for the person's receipt: `Ok` if their answer took effect, and `Err` if it did not.
    ///
    /// `is_delivered` says whether the agent got the reply.
    pub fn finish(self, is_delivered: bool) -> Result<String, String> {
        let agent = self.agent.display_name();
        match self.receipt.take() {
            Some(Err(reason)) => Err(reason),
            _ if !is_delivered => Err(format!("{agent} did not get your answer. Give it in {agent} itself.")),
            words => words.unwrap_or_else(|| Ok(format!("{agent} has your answer."))),
        }
    }
}
