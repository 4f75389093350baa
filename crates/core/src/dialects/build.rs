//! What dialects share: writing an AskSet, and looking at its answers.

use serde_json::Value;

use crate::diff::reveal;
use crate::json::object;
use crate::version::SPEC_VERSION;
use crate::{Answer, Ask, Mode};

type Fields<'a> = Vec<(&'a str, Value)>;

/// An ask as JSON. Fields that are null are left out.
#[derive(Default)]
pub(super) struct NewAsk<'a> {
    pub(super) id: &'a str,
    pub(super) kind: &'a str,
    pub(super) prompt: &'a str,
    pub(super) help: Value,
    pub(super) is_optional: bool,
    pub(super) guess: Value,
    pub(super) spec: Fields<'a>,
    pub(super) meta: Fields<'a>,
}

impl NewAsk<'_> {
    pub(super) fn build(self) -> Value {
        object(vec![
            ("id", self.id.into()),
            ("type", format!("ask_{}", self.kind).into()),
            ("prompt", self.prompt.into()),
            ("help", self.help),
            ("required", self.is_optional.then_some(false).into()),
            ("agentGuess", self.guess),
            ("spec", object(self.spec)),
            ("meta", ask_meta(self.meta)),
        ])
    }
}

/// Null if all of the fields are.
pub(super) fn ask_meta(mut fields: Fields) -> Value {
    let has_any = fields.iter().any(|(_, value)| !value.is_null());
    fields.insert(0, ("specVersion", SPEC_VERSION.into()));
    has_any.then(|| object(fields)).into()
}

pub(super) fn set(asks: Vec<Value>, title: Option<&str>, mode: Mode) -> Value {
    let mode = (mode == Mode::Steps).then(|| mode.as_str());
    let meta = title.or(mode).map(|_| object(vec![("title", title.into()), ("mode", mode.into())]));
    object(vec![("specVersion", SPEC_VERSION.into()), ("asks", Value::Array(asks)), ("meta", meta.into())])
}

pub(super) fn option(id: &str, label: &str) -> Value {
    object(vec![("id", id.into()), ("label", label.into())])
}

/// Markdown that shows the text as it is.
pub(super) fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}\n{fence}")
}

/// What is approved must be seen as it is.
pub(super) fn revealed(text: &str) -> String {
    text.split('\n').map(reveal).collect::<Vec<_>>().join("\n")
}

/// The value if it is a string that says something.
pub(super) fn non_blank(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.trim().is_empty())
}

/// An ask, and its answer if one was sent.
pub(super) struct AskAndAnswer<'a> {
    pub(super) ask: &'a Ask,
    pub(super) answer: Option<&'a Answer>,
}

impl<'a> AskAndAnswer<'a> {
    /// Null unless answered.
    pub(super) fn value(&self) -> &'a Value {
        self.answer.map_or(&Value::Null, Answer::value)
    }

    pub(super) fn note(&self) -> Option<&'a str> {
        self.answer?.note().map(str::trim).filter(|note| !note.is_empty())
    }
}

/// Where a schema's `$ref` leads, if that is within the schema.
pub(super) fn target<'a>(reference: &Value, root: &'a Value) -> Option<&'a Value> {
    let pointer = reference.as_str()?.strip_prefix('#')?;
    root.pointer(&percent_encoding::percent_decode_str(pointer).decode_utf8_lossy())
}
