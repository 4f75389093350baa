//! What an agent asks to be allowed to do.

use askpanel_diff::{Hunk, reveal};

use crate::json::keywords;
use crate::strings::{Message, Text};

/// What a panel shows of a request for permission. Its set is that of a tool's call.
#[derive(Clone, Debug, Default)]
pub struct Permission {
    /// The tool that is to run.
    pub tool: String,
    /// The agent's own words for it.
    pub description: Option<String>,
    /// Where it is to run.
    pub folder: Option<String>,
    /// A shell command.
    pub command: Option<String>,
    /// The files that it is to change.
    pub files: Vec<ChangedFile>,
    /// As JSON, the arguments that have no ask and are none of the above.
    pub fixed_input: Option<String>,
    /// What "Always allow" has the agent keep. With none, that is not offered.
    pub grants: Vec<Grant>,
}

impl Permission {
    /// The id of the ask in which the person may correct the command.
    pub const COMMAND: &str = "command";
    /// The id of the ask that says whether to keep the grants.
    pub const ALWAYS: &str = "always";

    /// What the person is asked.
    pub fn question(&self) -> Message {
        match self.command {
            Some(_) => Text::PermissionCommand.into(),
            None if !self.files.is_empty() => Text::PermissionChanges.into(),
            None => Text::CallQuestion.with("tool", reveal(&self.tool)),
        }
    }

    /// About how many lines there are to read.
    pub fn line_count(&self) -> usize {
        let hunks = self.files.iter().flat_map(|file| &file.hunks).flat_map(|hunk| hunk.sides());
        let texts = self.command.as_deref().into_iter().chain(self.fixed_input.as_deref());
        texts.chain(hunks).map(|text| text.lines().count()).sum()
    }

    /// What tells it from other permissions, on one line.
    pub fn subject(&self) -> String {
        let paths = Vec::from_iter(self.files.iter().map(|file| file.path.as_str()));
        reveal(&match &self.command {
            Some(command) => command.trim().replace('\n', " ⏎ "),
            None if paths.is_empty() => self.tool.clone(),
            None => paths.join(", "),
        })
    }
}

/// The changes to one file.
#[derive(Clone, Debug)]
pub struct ChangedFile {
    /// Its path.
    pub path: String,
    /// What else happens to it, such as that it is deleted.
    pub note: Option<String>,
    /// The changes to its text.
    pub hunks: Vec<Hunk>,
}

/// Something that an agent will no longer ask about.
#[derive(Clone, Debug)]
pub struct Grant {
    /// What that is.
    pub covers: Covered,
    /// Where, and for how long.
    pub scope: Scope,
}

/// What a [`Grant`] allows.
#[derive(Clone, Debug)]
pub enum Covered {
    /// All that matches a rule, which is written as the agent has it.
    Rule(String),
    /// Access to a folder.
    Folder(String),
    /// Every edit to a file.
    Edits,
}

impl Covered {
    /// In the person's words, which `say` gives. A rule is shown as it is.
    pub fn describe(&self, say: impl Fn(Message) -> String) -> String {
        match self {
            Self::Rule(rule) => reveal(rule),
            Self::Folder(folder) => say(Text::GrantFolder.with("folder", reveal(folder))),
            Self::Edits => say(Text::GrantEdits.into()),
        }
    }
}

keywords! {
    /// Where, and for how long, an agent keeps a [`Grant`].
    Scope {
        /// Until this conversation ends.
        Session = "session",
        /// In every conversation, until the agent is restarted.
        Process = "process",
        /// In the person's own settings for this project.
        Project = "project",
        /// In the project's settings, which others may share.
        Shared = "shared",
        /// In the person's settings for all projects.
        User = "user",
    }
}

impl Scope {
    /// In the person's words.
    pub fn to_text(self) -> Text {
        match self {
            Self::Session => Text::ScopeSession,
            Self::Process => Text::ScopeProcess,
            Self::Project => Text::ScopeProject,
            Self::Shared => Text::ScopeShared,
            Self::User => Text::ScopeUser,
        }
    }
}
