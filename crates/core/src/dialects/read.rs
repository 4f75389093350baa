//! Tells a request's dialect, repairs it, and converts it to an AskSet.

use serde_json::Value;

use super::original::Original;
use super::patch::{self, Patch};
use super::questionnaire::{self, Agent, Rules};
use super::tool_call::ToolCall;
use super::{approval, document, mcp_form, park};
use crate::dialect::Dialect;
use crate::json::{self, Log};
use crate::{AskSet, Report, repair};

/// A request as an AskSet.
pub(crate) struct Converted {
    pub(crate) set: AskSet,
    pub(crate) dialect: Dialect,
    /// `None` if the request was an AskSet.
    pub(crate) original: Option<Original>,
}

impl Dialect {
    /// The reply to a request that was refused, where the caller's format has one.
    pub fn refusal(self, report: &Report) -> Option<Value> {
        questionnaire::pi::refusal(report).filter(|_| self == Self::Pi)
    }
}

pub(crate) fn read_bytes(bytes: &[u8], dialect: Option<Dialect>, log: Log) -> Result<Converted, Report> {
    // A patch goes back byte for byte, so it is never decoded.
    if is_patch(bytes, dialect) {
        read_patch(bytes, log)
    } else {
        read_json_text(&json::decode(bytes)?, dialect, log)
    }
}

pub(crate) fn read_text(text: &str, dialect: Option<Dialect>, log: Log) -> Result<Converted, Report> {
    let bytes = text.as_bytes();
    if is_patch(bytes, dialect) { read_patch(bytes, log) } else { read_json_text(text, dialect, log) }
}

/// Whether the bytes are said to be a patch, or with no dialect named, look like one.
fn is_patch(bytes: &[u8], dialect: Option<Dialect>) -> bool {
    dialect.map_or_else(|| patch::is_patch(bytes), |dialect| dialect == Dialect::Patch)
}

fn read_patch(bytes: &[u8], log: Log) -> Result<Converted, Report> {
    let patch = Patch::read(bytes, &log)?;
    Ok(Converted {
        set: patch.to_set(Vec::new(), &[], log)?,
        dialect: Dialect::Patch,
        original: Some(Original::Patch(patch)),
    })
}

fn read_document(markdown: &str, log: Log) -> Result<Converted, Report> {
    // The paths lead into a set that the caller has not written.
    let refusal = |report: Report| {
        Report::error("", report.errors.into_iter().map(|error| error.message).collect::<String>())
    };
    let (mut set, dialect) =
        (AskSet::read(document::to_set(markdown), log).map_err(refusal)?, Dialect::Document);
    (set.capabilities, set.warnings) = (dialect.capabilities(), Vec::new());
    Ok(Converted { set, dialect, original: Some(Original::Document(markdown.to_owned())) })
}

fn read_json_text(text: &str, dialect: Option<Dialect>, log: Log) -> Result<Converted, Report> {
    json::check_size(text.len())?;
    if dialect == Some(Dialect::Document) {
        return read_document(text, log);
    }
    if dialect != Some(Dialect::Pi) {
        repair::check_text(text)?;
    }
    let value = if dialect == Some(Dialect::Pi) { json::parse(text) } else { repair::parse(text, "", &log) };
    if value.is_err() && dialect.is_none() && is_prose(text) {
        return Err(Report::error(
            "",
            "this is neither JSON nor a unified diff; expected a request, or what `git diff --binary` prints",
        ));
    }
    convert(value?, text, dialect, log)
}

pub(crate) fn read_json(request: Value, dialect: Option<Dialect>, log: Log) -> Result<Converted, Report> {
    let text = request.as_str().unwrap_or_default().to_owned();
    convert(request, &text, dialect, log)
}

/// `text` is what the request was parsed from, or empty.
fn convert(mut request: Value, text: &str, dialect: Option<Dialect>, log: Log) -> Result<Converted, Report> {
    if dialect != Some(Dialect::Pi) {
        repair::unquote(&mut request, "", &log);
    }
    json::check_nesting(&request)?;
    let dialect = dialect.unwrap_or_else(|| dialect_by_shape(&request));
    let (set, original) = match dialect {
        Dialect::AskSet => return Ok(Converted { set: read_set(request, log)?, dialect, original: None }),
        Dialect::Patch => return Err(Report::error("", "expected a unified diff, as text")),
        Dialect::Document => return Err(Report::error("", "expected Markdown, as text")),
        Dialect::Questions => convert_questionnaire(request, Agent::Any, &log)?,
        Dialect::Pi => convert_questionnaire(request, Agent::Pi, &log)?,
        Dialect::Claude => convert_questionnaire(request, Agent::Claude, &log)?,
        Dialect::Codex => convert_questionnaire(request, Agent::Codex, &log)?,
        Dialect::Gemini => convert_questionnaire(request, Agent::Gemini, &log)?,
        Dialect::Opencode => convert_questionnaire(request, Agent::Opencode, &log)?,
        Dialect::McpForm => {
            let mut request = mcp_form::unwrap(request);
            repair::mcp_form(&mut request, &log);
            let flat = mcp_form::flattened(log.root(&request));
            (mcp_form::to_set(log.root(&flat)), Original::McpForm { request, flat })
        }
        Dialect::Park => (park::to_set(log.root(&request)), Original::Park(request)),
        Dialect::Approval => {
            repair::approval(&mut request, &log);
            (approval::to_set(log.root(&request)), Original::Approval(request))
        }
        Dialect::ToolCall => match ToolCall::read(log.root(&request), text) {
            Some(call) => (Some(call.to_set()), Original::ToolCall(call)),
            None => return Err(log.finish()),
        },
    };
    let Some(set) = set.filter(|_| log.error_count() == 0) else {
        return Err(repair::add_examples(log.finish()));
    };
    let (set, identity) = match original.explained(&set) {
        Some(explained) => (explained, Some(set)),
        None => (set, None),
    };
    let mut set = AskSet::read(set, log)?;
    (set.capabilities, set.identity) = (dialect.capabilities(), identity);
    original.complete(&mut set);
    Ok(Converted { set, dialect, original: Some(original) })
}

fn convert_questionnaire(
    mut request: Value,
    agent: Agent,
    log: &Log,
) -> Result<(Option<Value>, Original), Report> {
    // pi's refusals are part of its format, so its requests are not repaired.
    if agent == Agent::Pi {
        questionnaire::pi::check(log.root(&request))?;
    } else {
        repair::check_lists(&request, "questions")?;
        repair::questionnaire(&mut request, log);
    }
    Ok((
        questionnaire::to_set(log.root(&request), agent, Rules::Current),
        Original::Questionnaire(request, agent),
    ))
}

/// A set that passes strict reading is never changed.
fn read_set(mut value: Value, log: Log) -> Result<AskSet, Report> {
    if let Ok(mut set) = AskSet::take(&mut value, Log::default()) {
        set.warnings = [log.finish().warnings, set.warnings].concat();
        return Ok(set);
    }
    repair::check_lists(&value, "asks")?;
    repair::ask_set(&mut value, &log);
    AskSet::read(value, log).map_err(repair::add_examples)
}

fn dialect_by_shape(request: &Value) -> Dialect {
    let has = |key| request.get(0).unwrap_or(request).get(key).is_some();
    if has("asks") || has("prompt") {
        Dialect::AskSet
    } else if has("questions") || has("question") || (has("header") && has("options")) {
        Dialect::Questions
    } else if mcp_form::is_one(request) {
        Dialect::McpForm
    } else if request["form"] == "ui" || (has("pending") && has("body")) {
        Dialect::Park
    } else if has("toolName") && !has("jobId") {
        Dialect::ToolCall
    } else if has("jobId") || has("ackId") {
        Dialect::Approval
    } else {
        Dialect::AskSet
    }
}

/// Whether a text does not even start as JSON does, bare or in a fence.
fn is_prose(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(|c| !matches!(c, '{' | '[' | '"' | '`'))
}
