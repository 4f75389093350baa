//! The list of dialects.

use askpanel_core::json::{Log, Node};
use askpanel_core::{Capabilities, Report};
use serde_json::Value;

use crate::format::Format;
use crate::formats::{
    approval, ask_set, document, json_schema, mcp_form, park, patch, questionnaire, tool_call,
};

/// Declares [`Dialect`] from a list of names, each with its [`Format`].
macro_rules! dialects {
    ($($(#[$doc:meta])* $variant:ident = $name:literal => $format:expr,)+) => {
        /// The format of a request, and of its reply.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Dialect {
            $($(#[$doc])* $variant,)+
        }

        impl Dialect {
            /// Each dialect, in the order of the list.
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            /// The name of each, in the same order.
            pub const NAMES: &[&str] = &[$($name),+];

            /// What a [`Reader`](crate::Reader) needs to read it. In a constant, this links no other dialect.
            pub const fn reader(self) -> DialectReader {
                DialectReader { dialect: self, format: match self { $(Self::$variant => &$format,)+ } }
            }
        }

        impl DialectReader {
            /// That of each dialect.
            pub const ALL: &[Self] = &[$(Dialect::$variant.reader()),+];
        }
    };
}

// A request whose dialect is not named is read as the first that it looks like.
dialects! {
    /// An Elicitkit AskSet.
    AskSet = "askset" => ask_set::FORMAT,
    /// A unified diff.
    Patch = "patch" => patch::FORMAT,
    /// A questionnaire in any of the five forms below, answered as `pi`.
    Questions = "questions" => questionnaire::ANY,
    /// The `ask_user_question` tool of pi, with its limits.
    Pi = "pi" => questionnaire::PI,
    /// Claude Code's `AskUserQuestion`.
    Claude = "claude" => questionnaire::CLAUDE,
    /// Codex's `request_user_input`.
    Codex = "codex" => questionnaire::CODEX,
    /// Gemini CLI's `ask_user`.
    Gemini = "gemini" => questionnaire::GEMINI,
    /// opencode's `question`.
    Opencode = "opencode" => questionnaire::OPENCODE,
    /// The params of an MCP `elicitation/create`.
    McpForm = "mcp-form" => mcp_form::FORMAT,
    /// A parked call of a harness daemon.
    Park = "park" => park::FORMAT,
    /// A pending approval of a harness daemon.
    Approval = "approval" => approval::FORMAT,
    /// A tool's call that waits for approval.
    ToolCall = "tool-call" => tool_call::ONE,
    /// Several of them, each with its own decision.
    ToolCalls = "tool-calls" => tool_call::SEVERAL,
    /// The interrupts of LangChain's human-in-the-loop middleware.
    Langchain = "langchain" => tool_call::langchain::FORMAT,
    /// The interrupts with which an AG-UI run has finished.
    AgUi = "ag-ui" => tool_call::ag_ui::FORMAT,
    /// The Agent Client Protocol's request for permission.
    Acp = "acp" => tool_call::acp::FORMAT,
    /// A JSON Schema, such as that of a Pydantic or zod model.
    JsonSchema = "json-schema" => json_schema::FORMAT,
    /// An agent's request for leave to run a command, to change files or to call a tool.
    Permission = "permission" => tool_call::permission::FORMAT,
    /// Markdown to mark up and approve.
    Document = "document" => document::FORMAT,
}

/// The code that reads one dialect. [`Dialect::reader`] gives it.
#[derive(Clone, Copy)]
pub struct DialectReader {
    pub(crate) dialect: Dialect,
    pub(crate) format: &'static Format,
}

impl Dialect {
    /// Its name, such as `mcp-form`.
    pub fn as_str(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The dialect of this name, if there is one.
    pub fn from_word(name: &str) -> Option<Self> {
        Some(Self::ALL[Self::NAMES.iter().position(|known| *known == name)?])
    }

    /// The same, with an error that lists the names.
    pub fn named(name: &str) -> Result<Self, Report> {
        let (log, name) = (Log::default(), Value::from(name));
        Self::read(Node { path: "/dialect".to_owned(), ..log.root(&name) }).ok_or_else(|| log.finish())
    }

    /// What its reply has a place for.
    pub fn capabilities(self) -> Capabilities {
        self.reader().format.capabilities
    }

    /// Whether its answer lets an agent act, so that the asker may not give it.
    pub fn is_approval(self) -> bool {
        self.reader().format.is_approval
    }

    /// The reply to a request that was refused, where the caller's format has one.
    pub fn refusal(self, report: &Report) -> Option<Value> {
        questionnaire::pi::refusal(report).filter(|_| self == Self::Pi)
    }

    pub(crate) fn read(node: Node) -> Option<Self> {
        node.word(Self::NAMES, Node::error).map(|at| Self::ALL[at])
    }
}

impl DialectReader {
    /// The AskSet, and the questionnaires of coding agents.
    pub const QUESTIONS: &[Self] = &[
        Dialect::AskSet.reader(),
        Dialect::Questions.reader(),
        Dialect::Pi.reader(),
        Dialect::Claude.reader(),
        Dialect::Codex.reader(),
        Dialect::Gemini.reader(),
        Dialect::Opencode.reader(),
    ];
}
