//! A request in any dialect, as questions and a way to reply.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::build::Given;
use super::patch::{self, Patch};
use super::{Dialect, approval, mcp_form, park, questionnaire};
use crate::json::{self, Log};
use crate::lean::IS_LEAN;
use crate::{Answer, Ask, AskSet, Report, Status, repair};

/// What was asked, and how to answer its caller.
#[derive(Clone, Debug)]
pub struct Request {
    /// What the person is asked. Its warnings tell what was repaired.
    pub set: Arc<AskSet>,
    dialect: Dialect,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    TheSet,
    Patch(Patch),
    /// As repaired.
    Json(Value),
}

impl From<AskSet> for Request {
    fn from(set: AskSet) -> Self {
        Self { set: Arc::new(set), dialect: Dialect::AskSet, source: Source::TheSet }
    }
}

impl Request {
    /// Reads a file. Without a dialect, the shape decides.
    pub fn from_bytes(bytes: &[u8], dialect: Option<Dialect>) -> Result<Self, Report> {
        Self::read_bytes(bytes, dialect, Log::default())
    }

    /// Reads JSON. A string holds the request's text.
    pub fn from_value(value: Value, dialect: Option<Dialect>) -> Result<Self, Report> {
        Self::read(value, dialect, Log::default())
    }

    /// As [`Self::from_value`], but leaves out unsafe colours and unknown words with a warning.
    pub fn for_panel(value: Value, dialect: Option<Dialect>) -> Result<Self, Report> {
        Self::read(value, dialect, Log::for_panel())
    }

    /// Reads a field of someone's JSON, where a string is a slip.
    pub fn from_field(value: Value, dialect: Dialect) -> Result<Self, Report> {
        Self::read_json(value, Some(dialect), Log::default())
    }

    fn read(value: Value, dialect: Option<Dialect>, log: Log) -> Result<Self, Report> {
        match value {
            // Most requests. Checking a large one's encoding again would delay the first frame.
            Value::String(text) if text.starts_with("{\"") && dialect != Some(Dialect::Patch) => {
                Self::read_json(json::parse(&text)?, dialect, log)
            }
            Value::String(text) => Self::read_bytes(text.as_bytes(), dialect, log),
            value => Self::read_json(value, dialect, log),
        }
    }

    fn read_bytes(bytes: &[u8], dialect: Option<Dialect>, log: Log) -> Result<Self, Report> {
        if dialect.map_or_else(|| patch::is_patch(bytes), |dialect| dialect == Dialect::Patch) {
            let patch = Patch::read(bytes, &log)?;
            return Ok(Self {
                set: Arc::new(patch.to_set(log)?),
                dialect: Dialect::Patch,
                source: Source::Patch(patch),
            });
        }
        let text = json::decode(bytes)?;
        let value =
            if dialect == Some(Dialect::Pi) { json::parse(&text) } else { repair::parse(&text, "", &log) };
        if value.is_err() && dialect.is_none() && is_prose(&text) {
            return Err(Report::error(
                "",
                "this is neither JSON nor a unified diff; expected a request, or what `git diff --binary` prints",
            ));
        }
        Self::read_json(value?, dialect, log)
    }

    fn read_json(mut value: Value, dialect: Option<Dialect>, log: Log) -> Result<Self, Report> {
        if dialect != Some(Dialect::Pi) {
            repair::unquote(&mut value, "", &log);
        }
        json::check_nesting(&value)?;
        let dialect = dialect.unwrap_or_else(|| Dialect::by_shape(&value));
        let set = match dialect {
            Dialect::AskSet => return read_set(value, log).map(Self::from),
            Dialect::Patch => return Err(Report::error("", "expected a unified diff, as text")),
            Dialect::McpForm => {
                repair::mcp_form(&mut value, &log);
                mcp_form::to_set(log.root(&value))
            }
            Dialect::Park => park::to_set(log.root(&value)),
            Dialect::Approval => {
                repair::approval(&mut value, &log);
                approval::to_set(log.root(&value))
            }
            Dialect::Pi => {
                questionnaire::pi::check(log.root(&value))?;
                questionnaire::to_set(log.root(&value), dialect)
            }
            _ => {
                repair::questionnaire(&mut value, &log);
                questionnaire::to_set(log.root(&value), dialect)
            }
        };
        let Some(set) = set.filter(|_| log.error_count() == 0) else {
            return Err(repair::add_examples(log.finish()));
        };
        let mut set = AskSet::read(set, log)?;
        set.is_dialog = matches!(dialect, Dialect::McpForm | Dialect::Park);
        Ok(Self { set: Arc::new(set), dialect, source: Source::Json(value) })
    }

    /// The dialect that it was read as.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The request as JSON, to be read again. `None` for a patch that is not UTF-8.
    pub fn to_value(&self) -> Option<Value> {
        match &self.source {
            Source::TheSet => Some(self.set.as_value().clone()),
            Source::Patch(patch) => str::from_utf8(patch.source()).ok().map(Value::from),
            Source::Json(value) => Some(value.clone()),
        }
    }

    /// What the caller gets for these answers, in its own format.
    pub fn reply(&self, answers: &[Answer]) -> Value {
        let request = match &self.source {
            Source::TheSet => return list_of(answers),
            Source::Patch(patch) => return String::from_utf8_lossy(&patch.reply(answers)).into(),
            Source::Json(request) => request,
        };
        let by_id: HashMap<&str, &Answer> = answers.iter().map(|answer| (answer.id(), answer)).collect();
        let given = |ask: &Ask| by_id.get(ask.id.as_str()).copied();
        let given: Vec<_> = self.set.asks().iter().map(|ask| Given { ask, answer: given(ask) }).collect();
        let ending = answers
            .iter()
            .find_map(Answer::ending)
            .filter(|_| answers.iter().all(|answer| answer.status() != Status::Answered));
        match self.dialect {
            Dialect::McpForm => mcp_form::reply(request, &given, ending),
            Dialect::Park => park::reply(request, &given[0], ending),
            Dialect::Approval => approval::reply(request, &given),
            dialect => questionnaire::reply(request, &given, dialect),
        }
    }

    /// The reply to a patch, which JSON may be unable to hold.
    pub fn reply_bytes(&self, answers: &[Answer]) -> Option<Vec<u8>> {
        if let Source::Patch(patch) = &self.source { Some(patch.reply(answers)) } else { None }
    }

    /// What a panel posts or copies: `{token, answers}`, and `reply` unless the request is an AskSet.
    pub fn submission(&self, token: Option<&str>, answers: &[Answer]) -> Value {
        let reply = (!IS_LEAN && self.dialect != Dialect::AskSet).then(|| self.reply(answers));
        json::object(vec![("token", token.into()), ("answers", list_of(answers)), ("reply", reply.into())])
    }
}

/// Whether a text does not even start as JSON does, bare or in a fence.
fn is_prose(text: &str) -> bool {
    text.trim_start_matches('\u{feff}').trim_start().starts_with(|c| !matches!(c, '{' | '[' | '"' | '`'))
}

/// A set that passes strict reading is never changed.
fn read_set(mut value: Value, log: Log) -> Result<AskSet, Report> {
    if let Ok(mut set) = AskSet::take(&mut value, Log::default()) {
        set.warnings = [log.finish().warnings, set.warnings].concat();
        return Ok(set);
    }
    repair::ask_set(&mut value, &log);
    AskSet::read(value, log).map_err(repair::add_examples)
}

fn list_of(answers: &[Answer]) -> Value {
    answers.iter().map(|answer| answer.as_value().clone()).collect()
}

/// Reads an AskSet as it is. Where a panel would take what is refused here, a warning says so.
pub fn validate_strictly(bytes: &[u8]) -> Result<AskSet, Report> {
    let mut report = match json::parse_bytes(bytes).and_then(AskSet::from_value) {
        Ok(set) => return Ok(set),
        Err(report) => report,
    };
    let advice = match Request::from_bytes(bytes, None).map(|request| request.dialect) {
        Ok(Dialect::AskSet) => {
            "this can be repaired: panels and servers do so, and `askpanel convert` prints the result"
                .to_owned()
        }
        Ok(dialect) => format!(
            "this is no AskSet, but a request in the {} dialect; `askpanel convert` checks it",
            dialect.as_str()
        ),
        Err(_) => return Err(report),
    };
    report.warnings.extend(Report::error("", advice).errors);
    Err(report)
}
