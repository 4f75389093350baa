//! What is kept of a request that is no AskSet, to reply in its own format.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::build::AskAndAnswer;
use super::patch::Patch;
use super::questionnaire::{self, Agent, Rules};
use super::tool_call::ToolCall;
use super::{approval, mcp_form, park};
use crate::json::Log;
use crate::{Answer, Ask, AskSet, Status};

/// A request as it was sent, after repairs.
#[derive(Clone, Debug)]
pub(crate) enum Original {
    Patch(Patch),
    Questionnaire(Value, Agent),
    /// `flat` is the request with a plain schema for each field.
    McpForm {
        request: Value,
        flat: Value,
    },
    Park(Value),
    Approval(Value),
    ToolCall(ToolCall),
    Document(String),
}

impl Original {
    /// `None` for a patch that is not UTF-8.
    pub(crate) fn to_value(&self) -> Option<Value> {
        match self {
            Self::Patch(patch) => str::from_utf8(patch.source()).ok().map(Value::from),
            Self::Document(markdown) => Some(markdown.as_str().into()),
            Self::ToolCall(call) => Some(call.source.as_str().into()),
            Self::Questionnaire(request, _)
            | Self::McpForm { request, .. }
            | Self::Park(request)
            | Self::Approval(request) => Some(request.clone()),
        }
    }

    /// The converted set with further words, if there are any. Drafts go by the set without them.
    pub(crate) fn explained(&self, set: &Value) -> Option<Value> {
        match self {
            Self::Approval(row) => Some(approval::explained(row, set.clone())),
            Self::Questionnaire(request, _) => Some(questionnaire::explained(request, set.clone())),
            Self::McpForm { flat, .. } => Some(mcp_form::explained(flat, set.clone())),
            Self::Patch(_) | Self::Park(_) | Self::ToolCall(_) | Self::Document(_) => None,
        }
    }

    /// Gives the set, once it is read, what its JSON has no place for.
    pub(crate) fn complete(&self, set: &mut AskSet) {
        match self {
            Self::McpForm { flat, .. } => mcp_form::enforce(flat, set),
            Self::Questionnaire(request, agent) => {
                let former = questionnaire::to_set(Log::default().root(request), *agent, Rules::First);
                let former = former.filter(|former| Some(former) != set.identity.as_ref());
                set.former = former.and_then(|former| AskSet::from_value(former).ok()).map(Arc::new);
            }
            Self::ToolCall(call) => call.complete(set),
            Self::Patch(_) | Self::Park(_) | Self::Approval(_) | Self::Document(_) => {}
        }
    }

    /// The reply for answers to `set`, which is what this was converted to.
    pub(crate) fn reply(&self, set: &AskSet, answers: &[Answer]) -> Value {
        let given = paired(set, answers);
        let ending = answers
            .iter()
            .find_map(Answer::ending)
            .filter(|_| answers.iter().all(|answer| answer.status() != Status::Answered));
        match self {
            Self::Patch(patch) => String::from_utf8_lossy(&patch.reply(answers)).into(),
            Self::Questionnaire(request, agent) => questionnaire::reply(request, &given, *agent),
            Self::McpForm { flat, .. } => mcp_form::reply(flat, &given, ending),
            Self::Park(request) => park::reply(request, &given[0], ending),
            Self::Approval(request) => approval::reply(request, &given),
            Self::Document(_) => given[0].value().clone(),
            Self::ToolCall(call) => serde_json::from_str(&call.reply(&given)).unwrap_or_default(),
        }
    }

    /// The reply as JSON text, where that has digits which a `Value` may lose.
    pub(crate) fn verbatim_reply(&self, set: &AskSet, answers: &[Answer]) -> Option<String> {
        if let Self::ToolCall(call) = self { Some(call.reply(&paired(set, answers))) } else { None }
    }
}

fn paired<'a>(set: &'a AskSet, answers: &'a [Answer]) -> Vec<AskAndAnswer<'a>> {
    let by_id: HashMap<&str, &Answer> = answers.iter().map(|answer| (answer.id(), answer)).collect();
    let pair = |ask: &'a Ask| AskAndAnswer { ask, answer: by_id.get(ask.id.as_str()).copied() };
    set.asks().iter().map(pair).collect()
}
