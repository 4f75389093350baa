//! The formats in which agents ask. Each is two pure functions: request to AskSet, and answers to reply.

mod approval;
mod build;
mod mcp_form;
mod park;
mod patch;
mod questionnaire;
mod request;

pub use request::{Request, validate_strictly};
use serde_json::Value;

use crate::Report;
use crate::json::{Keyword, Log, Node, keywords};

keywords! {
    /// The format of a request.
    Dialect {
        /// An Elicitkit AskSet.
        AskSet = "askset",
        /// A unified diff.
        Patch = "patch",
        /// A questionnaire in any of the five forms below, answered as `pi`.
        Questions = "questions",
        /// The `ask_user_question` tool of pi, with its limits.
        Pi = "pi",
        /// Claude Code's `AskUserQuestion`.
        Claude = "claude",
        /// Codex's `request_user_input`.
        Codex = "codex",
        /// Gemini CLI's `ask_user`.
        Gemini = "gemini",
        /// opencode's `question`.
        Opencode = "opencode",
        /// The params of an MCP `elicitation/create`.
        McpForm = "mcp-form",
        /// A parked call of a harness daemon.
        Park = "park",
        /// A pending approval of a harness daemon.
        Approval = "approval",
    }
}

impl Dialect {
    /// The dialect of this name.
    pub fn named(name: &str) -> Result<Self, Report> {
        let (log, name) = (Log::default(), Value::from(name));
        Self::read(Node { path: "/dialect".to_owned(), ..log.root(&name) }).ok_or_else(|| log.finish())
    }

    /// The reply to a request that was refused, where the caller's format has one.
    pub fn refusal(self, report: &Report) -> Option<Value> {
        questionnaire::pi::refusal(report).filter(|_| self == Self::Pi)
    }

    pub(crate) fn read(node: Node) -> Option<Self> {
        node.word(Self::WORDS, Node::error).map(|at| Self::VALUES[at])
    }

    fn by_shape(request: &Value) -> Self {
        let has = |key| request.get(0).unwrap_or(request).get(key).is_some();
        match request {
            _ if has("asks") || has("prompt") => Self::AskSet,
            _ if has("questions") || has("question") || (has("header") && has("options")) => Self::Questions,
            _ if has("requestedSchema") => Self::McpForm,
            _ if request["form"] == "ui" || (has("pending") && has("body")) => Self::Park,
            _ if has("jobId") || has("ackId") => Self::Approval,
            _ => Self::AskSet,
        }
    }
}
