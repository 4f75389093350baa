use schemars::JsonSchema;
use serde_json::Value;

use super::{Rules, TextFormat, check_order, no_answer};
use crate::form::Input;
use crate::json::{Node, Object};
use crate::limits::MAX_TEXT_BYTES;
use crate::numeral::DecimalMark;
use crate::pattern;
use crate::strings::{Message, Text};

/// The `spec` of `ask_text`.
#[derive(Clone, Debug, Default, JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[non_exhaustive]
pub struct TextSpec {
    /// Whether the field takes several lines.
    #[schemars(default)]
    pub multiline: bool,
    /// An example shown in the empty field.
    pub placeholder: Option<String>,
    /// A regular expression that must match somewhere in the text.
    pub pattern: Option<String>,
    /// What the text must be. An askpanel extension.
    pub format: Option<TextFormat>,
    /// The fewest code points. An askpanel extension.
    pub min_len: Option<usize>,
    /// The most code points.
    pub max_len: Option<usize>,
    /// Masks the text, and keeps it out of drafts and summaries. An askpanel extension.
    #[schemars(default)]
    pub secret: bool,
}

impl TextSpec {
    pub(super) fn read(spec: &Object) -> Self {
        let [min_len, max_len] = ["minLen", "maxLen"].map(|key| spec.get(key)?.integer_from(0));
        check_order(spec, ["minLen", "maxLen"], min_len, max_len);
        if min_len.is_some_and(|min| min > MAX_TEXT_BYTES) {
            spec.error_at("minLen", "is over the limit of 1 MiB a text, so nothing could answer");
        }
        Self {
            multiline: spec.flag("multiline").unwrap_or_default(),
            placeholder: spec.string("placeholder"),
            pattern: spec.get("pattern").and_then(read_pattern),
            format: spec.extension_word("format"),
            min_len,
            max_len,
            secret: spec.flag("secret").unwrap_or_default(),
        }
    }
}

fn read_pattern(node: Node) -> Option<String> {
    let pattern = node.str()?;
    if let Some(reason) = pattern::flaw(pattern) {
        node.warn(&format!("not enforced: {reason}"));
    }
    Some(pattern.to_owned())
}

impl Rules for TextSpec {
    fn input(&self, value: &Node) -> Option<Input> {
        if self.secret && !value.value.is_string() {
            // The usual message would repeat the value.
            value.error("expected a string");
            return None;
        }
        value.str().map(|text| Input::Text(text.to_owned()))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Text(text) = input else { return Err(no_answer()) };
        if text.len() > MAX_TEXT_BYTES {
            return Err(Text::TextOverLimit.into());
        }
        let length = text.chars().count();
        if let Some(max) = self.max_len.filter(|max| length > *max) {
            return Err(Text::TextTooLong.with("max", max).with("count", length));
        }
        if let Some(min) = self.min_len.filter(|min| length < *min) {
            return Err(Text::TextTooShort.with("min", min).with("count", length));
        }
        if let Some(pattern) = &self.pattern {
            pattern::check(pattern, text)?;
        }
        self.format.map_or(Ok(()), |format| format.check(text))?;
        Ok(text.as_str().into())
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Text(_))
    }
}

/// The rules of an unknown type: we ask for text, but a renderer that knows it may send anything.
pub(super) struct AnyValue;

impl Rules for AnyValue {
    fn input(&self, value: &Node) -> Option<Input> {
        Some(Input::Text(value.value.as_str().map_or_else(|| value.value.to_string(), str::to_owned)))
    }

    fn value(&self, input: &Input, mark: DecimalMark) -> Result<Value, Message> {
        TextSpec::default().value(input, mark)
    }

    fn holds(&self, input: &Input) -> bool {
        TextSpec::default().holds(input)
    }
}
