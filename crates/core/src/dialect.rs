//! The names of the formats in which agents ask, and what each can carry.

use serde_json::Value;

use crate::Report;
use crate::capabilities::Capabilities;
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
        /// A tool's call that waits for approval.
        ToolCall = "tool-call",
        /// Markdown to mark up and approve.
        Document = "document",
    }
}

impl Dialect {
    /// The dialect of this name.
    pub fn named(name: &str) -> Result<Self, Report> {
        let (log, name) = (Log::default(), Value::from(name));
        Self::read(Node { path: "/dialect".to_owned(), ..log.root(&name) }).ok_or_else(|| log.finish())
    }

    /// What its reply has a place for.
    pub fn capabilities(self) -> Capabilities {
        match self {
            Self::AskSet
            | Self::Patch
            | Self::Questions
            | Self::Pi
            | Self::Claude
            | Self::Codex
            | Self::Gemini
            | Self::Opencode
            | Self::Approval => Capabilities::QUESTIONS,
            Self::McpForm => Capabilities::DIALOG,
            // Its one field may be empty, which is not to say that it is optional.
            Self::Park => Capabilities { optional_asks: false, ..Capabilities::DIALOG },
            // An argument that is left alone stands, so there is nothing to skip.
            Self::ToolCall => Capabilities { optional_asks: false, ..Capabilities::DIALOG },
            // A document has comments in place of a note.
            Self::Document => {
                Capabilities { optional_asks: false, reply_on_dismissal: false, ..Capabilities::DIALOG }
            }
        }
    }

    /// Whether its answer lets an agent act, so that the asker may not give it.
    pub fn is_approval(self) -> bool {
        match self {
            Self::Patch | Self::Document | Self::ToolCall | Self::Approval => true,
            Self::AskSet
            | Self::Questions
            | Self::Pi
            | Self::Claude
            | Self::Codex
            | Self::Gemini
            | Self::Opencode
            | Self::McpForm
            | Self::Park => false,
        }
    }

    pub(crate) fn read(node: Node) -> Option<Self> {
        node.word(Self::WORDS, Node::error).map(|at| Self::VALUES[at])
    }
}
