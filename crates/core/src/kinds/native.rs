//! The parts from which a type makes its form for an MCP client.

use serde_json::{Value, json};

/// The name of the field in a form that needs only one.
pub(super) const SINGLE_FIELD: &str = "value";
/// The name of the field for the text of a typed row.
pub(crate) const TYPED_FIELD: &str = "text";
pub(super) const UNFILLED: &str = "Fill in the form, or decline it.";

/// What a type adds to the prompt and the help of its ask.
#[derive(Default)]
pub(crate) struct NativeForm {
    /// Paragraphs that show what is being decided.
    pub(crate) subject: Vec<String>,
    /// Paragraphs that come last, after the agent's suggestion.
    pub(crate) appendix: Vec<String>,
    pub(crate) fields: Vec<Field>,
}

pub(crate) struct Field {
    pub(crate) name: String,
    /// `None` for the ask's prompt.
    pub(crate) title: Option<String>,
    /// Keys that are null are left out.
    pub(crate) schema: Value,
    pub(crate) is_required: bool,
}

impl NativeForm {
    pub(super) fn of(fields: impl IntoIterator<Item = Field>) -> Self {
        Self { fields: fields.into_iter().collect(), ..Self::default() }
    }

    pub(super) fn single(schema: Value) -> Self {
        Self::of([Field { name: SINGLE_FIELD.to_owned(), title: None, schema, is_required: true }])
    }
}

impl Field {
    /// A required field in a series, such as `hunk1`, `hunk2`.
    pub(super) fn numbered(series: &str, position: usize, title: String, schema: Value) -> Self {
        Self { name: numbered_name(series, position), title: Some(title), schema, is_required: true }
    }
}

/// What was filled into a [`NativeForm::single`].
pub(super) fn single_value(content: &Value) -> Result<Value, String> {
    let is_filled = |value: &&Value| value.as_str().is_none_or(|text| !text.trim().is_empty());
    content.get(SINGLE_FIELD).filter(is_filled).cloned().ok_or_else(|| UNFILLED.to_owned())
}

/// What was filled into a [`Field::numbered`].
pub(super) fn numbered_value<'a>(content: &'a Value, series: &str, position: usize) -> Option<&'a Value> {
    content.get(numbered_name(series, position))
}

fn numbered_name(series: &str, position: usize) -> String {
    format!("{series}{}", position + 1)
}

/// The schema of one choice among ids, each with its title.
pub(super) fn one_of(choices: Vec<(&str, String)>, has_titled_enums: bool) -> Value {
    if has_titled_enums {
        return json!({ "type": "string", "oneOf": titled(choices) });
    }
    let (ids, titles): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    json!({ "type": "string", "enum": ids, "enumNames": titles })
}

pub(super) fn titled(choices: Vec<(&str, String)>) -> Value {
    choices.into_iter().map(|(id, title)| json!({ "const": id, "title": title })).collect()
}
