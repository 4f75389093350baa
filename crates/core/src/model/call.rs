//! A call that waits for a person's decision. A set may be about several.

use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;

use super::permission::Permission;
use crate::conversion::CallRules;
use crate::strings::Text;
use crate::{Answer, AskSet};

/// One call, and the positions of its asks in their set.
#[derive(Clone, Debug)]
pub struct Call {
    /// What is to run, but for the arguments that have asks.
    pub subject: Arc<Permission>,
    /// The asks in which it can be corrected.
    pub arguments: Range<usize>,
    /// The ask that takes the decision.
    pub verdict: usize,
    /// The ask for words that go with the decision.
    pub note: Option<usize>,
    /// The decisions that its request allows.
    pub verdicts: Vec<Verdict>,
    /// What its arguments must keep together, if it is to run.
    pub rules: Arc<dyn CallRules>,
}

impl Call {
    /// The decision among the answers to its set.
    pub fn verdict_in(&self, set: &AskSet, answers: &[Answer]) -> Option<&Verdict> {
        self.verdict_of(answers.iter().find(|answer| answer.id() == set.asks()[self.verdict].id)?.value())
    }

    /// The decision that a value of its verdict's ask stands for.
    pub fn verdict_of(&self, value: &Value) -> Option<&Verdict> {
        self.verdicts.iter().find(|verdict| verdict.value == *value)
    }
}

/// One decision that can be made on a call.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The answer that stands for it.
    pub value: Value,
    /// What it does.
    pub kind: VerdictKind,
    /// The request's own words for it.
    pub name: Option<String>,
    /// Whether the reply can carry the person's words with it.
    pub takes_note: bool,
}

/// What a decision does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VerdictKind {
    /// The call runs.
    Allow,
    /// It does not.
    Deny,
    /// It does not, and the person's words stand for its result.
    Respond,
    /// What was filled in goes to the agent.
    Send,
    /// No decision is made.
    Cancel,
}

impl VerdictKind {
    /// Whether the arguments go along, and so must be right.
    pub fn approves(self) -> bool {
        matches!(self, Self::Allow | Self::Send)
    }

    /// In the person's words: before it is chosen, and after.
    pub fn to_texts(self) -> [Text; 2] {
        match self {
            Self::Allow => [Text::Allow, Text::Allowed],
            Self::Deny => [Text::Deny, Text::Denied],
            Self::Respond => [Text::Respond, Text::Responded],
            Self::Send => [Text::Submit, Text::Sent],
            Self::Cancel => [Text::Cancel, Text::Declined],
        }
    }
}
