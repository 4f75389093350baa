//! What dialects share: writing an AskSet, and looking at its answers.

use askpanel_core::json::object;
use askpanel_core::{Answer, Ask, Mode, SPEC_VERSION};
use askpanel_diff::reveal;
use serde_json::Value;

type Fields<'a> = Vec<(&'a str, Value)>;

/// An ask as JSON. Fields that are null are left out.
#[derive(Default)]
pub(crate) struct NewAsk<'a> {
    pub(crate) id: &'a str,
    pub(crate) kind: &'a str,
    pub(crate) prompt: &'a str,
    pub(crate) help: Value,
    pub(crate) is_optional: bool,
    pub(crate) guess: Value,
    pub(crate) spec: Fields<'a>,
    pub(crate) meta: Fields<'a>,
}

impl NewAsk<'_> {
    pub(crate) fn build(self) -> Value {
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
pub(crate) fn ask_meta(mut fields: Fields) -> Value {
    let has_any = fields.iter().any(|(_, value)| !value.is_null());
    fields.insert(0, ("specVersion", SPEC_VERSION.into()));
    has_any.then(|| object(fields)).into()
}

pub(crate) fn set(asks: Vec<Value>, title: Option<&str>, mode: Mode) -> Value {
    let mode = (mode == Mode::Steps).then(|| mode.as_str());
    let meta = title.or(mode).map(|_| object(vec![("title", title.into()), ("mode", mode.into())]));
    object(vec![("specVersion", SPEC_VERSION.into()), ("asks", Value::Array(asks)), ("meta", meta.into())])
}

pub(crate) fn option(id: &str, label: &str) -> Value {
    object(vec![("id", id.into()), ("label", label.into())])
}

/// Markdown that shows the text as it is.
pub(crate) fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}\n{fence}")
}

/// What is approved must be seen as it is.
pub(crate) fn revealed(text: &str) -> String {
    text.split('\n').map(reveal).collect::<Vec<_>>().join("\n")
}

/// The value if it is a string that says something.
pub(crate) fn non_blank(value: &Value) -> Option<&str> {
    value.as_str().filter(|text| !text.trim().is_empty())
}

/// Whether a request has a field. Of a bare list, the first item counts.
pub(crate) fn has_field(request: &Value, key: &str) -> bool {
    request.get(0).unwrap_or(request).get(key).is_some()
}

/// An ask, and its answer if one was sent.
pub(crate) struct AskAndAnswer<'a> {
    pub(crate) ask: &'a Ask,
    pub(crate) answer: Option<&'a Answer>,
}

impl<'a> AskAndAnswer<'a> {
    /// Null unless answered.
    pub(crate) fn value(&self) -> &'a Value {
        self.answer.map_or(&Value::Null, Answer::value)
    }

    pub(crate) fn note(&self) -> Option<&'a str> {
        self.answer?.note().map(str::trim).filter(|note| !note.is_empty())
    }
}

/// Where a schema's `$ref` leads, if that is within the schema.
pub(crate) fn target<'a>(reference: &Value, root: &'a Value) -> Option<&'a Value> {
    let pointer = reference.as_str()?.strip_prefix('#')?;
    root.pointer(&percent_encoding::percent_decode_str(pointer).decode_utf8_lossy())
}
