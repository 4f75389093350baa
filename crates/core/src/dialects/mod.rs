//! The formats in which agents ask. Each is two pure functions: request to AskSet, and answers to reply.

mod patch;

use std::sync::Arc;

use serde_json::Value;

use self::patch::Patch;
use crate::json::{self, Keyword, Log, Node, keywords};
use crate::{Answer, AskSet, Report};

keywords! {
    /// The format of a request.
    Dialect {
        /// An Elicitkit AskSet.
        AskSet = "askset",
        /// A unified diff.
        Patch = "patch",
    }
}

impl Dialect {
    /// The dialect of this name.
    pub fn named(name: &str) -> Result<Self, Report> {
        let (log, name) = (Log::default(), Value::from(name));
        Self::read(Node { path: "/dialect".to_owned(), ..log.root(&name) }).ok_or_else(|| log.finish())
    }

    pub(crate) fn read(node: Node) -> Option<Self> {
        node.word(Self::WORDS, Node::error).map(|at| Self::VALUES[at])
    }
}

/// A request in any dialect, as questions and a way to reply.
#[derive(Clone, Debug)]
pub struct Request {
    /// What the person is asked.
    pub set: Arc<AskSet>,
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    AskSet,
    Patch(Patch),
}

impl From<AskSet> for Request {
    fn from(set: AskSet) -> Self {
        Self { set: Arc::new(set), origin: Origin::AskSet }
    }
}

impl Request {
    /// Reads a file. Without a dialect, the shape decides.
    pub fn from_bytes(bytes: &[u8], dialect: Option<Dialect>) -> Result<Self, Report> {
        Self::read_bytes(bytes, dialect, Log::default())
    }

    /// Reads JSON. A string holds the request's text.
    pub fn from_value(value: Value, dialect: Option<Dialect>) -> Result<Self, Report> {
        Self::read_value(value, dialect, Log::default())
    }

    /// As [`Self::from_value`], but leaves out unsafe colours and unknown words with a warning.
    pub fn for_panel(value: Value, dialect: Option<Dialect>) -> Result<Self, Report> {
        Self::read_value(value, dialect, Log::for_panel())
    }

    fn read_bytes(bytes: &[u8], dialect: Option<Dialect>, log: Log) -> Result<Self, Report> {
        if dialect.map_or_else(|| patch::is_patch(bytes), |dialect| dialect == Dialect::Patch) {
            let patch = Patch::read(bytes, &log)?;
            return Ok(Self { set: Arc::new(patch.to_set(log)?), origin: Origin::Patch(patch) });
        }
        Self::read_value(json::parse_bytes(bytes)?, dialect, log)
    }

    fn read_value(value: Value, dialect: Option<Dialect>, log: Log) -> Result<Self, Report> {
        match (value, dialect) {
            (Value::String(text), _) => Self::read_bytes(text.as_bytes(), dialect, log),
            (_, Some(Dialect::Patch)) => Err(Report::error("", "expected a unified diff, as text")),
            (value, _) => AskSet::read(value, log).map(Self::from),
        }
    }

    /// The dialect that it was read as.
    pub fn dialect(&self) -> Dialect {
        match self.origin {
            Origin::AskSet => Dialect::AskSet,
            Origin::Patch(_) => Dialect::Patch,
        }
    }

    /// The request as JSON, to be read again. `None` for a patch that is not UTF-8.
    pub fn to_value(&self) -> Option<Value> {
        match &self.origin {
            Origin::AskSet => Some(self.set.as_value().clone()),
            Origin::Patch(patch) => str::from_utf8(patch.source()).ok().map(Value::from),
        }
    }

    /// What the caller gets for these answers, in its own format.
    pub fn reply(&self, answers: &[Answer]) -> Value {
        match &self.origin {
            Origin::AskSet => list_of(answers),
            Origin::Patch(patch) => String::from_utf8_lossy(&patch.reply(answers)).into(),
        }
    }

    /// The reply to a patch, which JSON may be unable to hold.
    pub fn reply_bytes(&self, answers: &[Answer]) -> Option<Vec<u8>> {
        if let Origin::Patch(patch) = &self.origin { Some(patch.reply(answers)) } else { None }
    }

    /// What a panel posts or copies: `{token, answers}`, and `reply` unless the request is an AskSet.
    pub fn submission(&self, token: Option<&str>, answers: &[Answer]) -> Value {
        let mut payload = Value::Null;
        if let Some(token) = token {
            payload["token"] = token.into();
        }
        payload["answers"] = list_of(answers);
        if self.dialect() != Dialect::AskSet {
            payload["reply"] = self.reply(answers);
        }
        payload
    }
}

fn list_of(answers: &[Answer]) -> Value {
    answers.iter().map(|answer| answer.as_value().clone()).collect()
}
