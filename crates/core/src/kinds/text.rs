use std::sync::Arc;

use schemars::JsonSchema;
use serde_json::{Value, json};

use super::ask_type::{AskType, Comparable, Width, check_order, no_answer};
use super::native::NativeForm;
use super::text_format::TextFormat;
use crate::conversion::TextRule;
use crate::form::Input;
use crate::json::{Fields, Node, Object, Shape};
use crate::limits::MAX_TEXT_BYTES;
use crate::strings::{Message, Text};
use crate::values::DecimalMark;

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
    /// A text to edit. It is no answer until it is edited or kept. An askpanel extension.
    pub initial: Option<String>,
    /// Makes the field a monospaced editor, for a language such as `sql`. An askpanel extension.
    pub language: Option<String>,
    /// Those of its `pattern` and of a `format` that needs a regex engine, and any that a dialect has added.
    #[schemars(skip)]
    pub(crate) rules: Vec<Arc<dyn TextRule>>,
    /// Puts what was typed into the ASCII that its `format` demands.
    #[schemars(skip)]
    pub(crate) encode: Option<Encode>,
}

type Encode = fn(&str) -> Result<String, Message>;

fn read_format(spec: &Object) -> Option<TextFormat> {
    // That makes the ask a secret.
    spec.get("format").filter(|format| *format.value != "password")?;
    spec.extension_word("format")
}

fn read_initial(spec: &Object, is_secret: bool) -> Option<String> {
    let node = spec.get("initial")?;
    // An empty one says that the field is empty now.
    let initial = spec.extension("initial").or_else(|| (*node.value == "").then(String::new))?;
    if initial.len() > MAX_TEXT_BYTES {
        node.error("is over the limit of 1 MiB a text; shorten it");
    } else if is_secret {
        node.warn("ignored: a secret takes no proposal");
    }
    (!is_secret).then_some(initial)
}

impl TextSpec {
    /// The field of its spec that takes a regex engine to check, if one does.
    pub(crate) fn field_needing_regex(&self) -> Option<&'static str> {
        let format = self.format.filter(|format| format.needs_regex()).map(|_| "format");
        self.pattern.as_ref().map(|_| "pattern").or(format)
    }
    /// Whether it is edited as code.
    pub fn is_code(&self) -> bool {
        self.language.is_some() || self.format == Some(TextFormat::Json)
    }

    /// Whether its field takes several lines.
    pub fn has_lines(&self) -> bool {
        let proposes_lines = self.initial.as_ref().is_some_and(|initial| initial.contains(['\n', '\r']));
        !self.secret && (self.multiline || self.is_code() || proposes_lines)
    }
}

impl AskType for TextSpec {
    const FIELDS: Fields = &[
        ("multiline", Shape::Flag),
        ("placeholder", Shape::Text),
        ("pattern", Shape::Text),
        ("format", Shape::Text),
        ("minLen", Shape::Number),
        ("maxLen", Shape::Number),
        ("secret", Shape::Flag),
        ("initial", Shape::Text),
        ("language", Shape::Text),
    ];

    fn read(spec: &Object) -> Self {
        let [min_len, max_len] = ["minLen", "maxLen"].map(|key| spec.get(key)?.integer_from(0));
        check_order(spec, ["minLen", "maxLen"], min_len, max_len);
        if min_len.is_some_and(|min| min > MAX_TEXT_BYTES) {
            spec.error_at("minLen", "is over the limit of 1 MiB a text, so nothing could answer");
        }
        let secret = spec.flag("secret").unwrap_or_default();
        Self {
            multiline: spec.flag("multiline").unwrap_or_default(),
            placeholder: spec.string("placeholder"),
            pattern: spec.string("pattern"),
            format: read_format(spec),
            min_len,
            max_len,
            secret,
            initial: read_initial(spec, secret),
            language: spec.extension("language"),
            rules: Vec::new(),
            encode: None,
        }
    }

    fn is_secret(&self) -> bool {
        self.secret
    }

    fn width(&self) -> Width {
        Width::prefers_full_if(self.multiline || self.has_lines())
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Text(_))
    }

    fn comparable(&self) -> Comparable {
        Comparable::Text
    }

    fn proposed(&self) -> Option<Input> {
        self.initial.clone().map(Input::Text)
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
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
        self.format.map_or(Ok(()), |format| format.check_without_regex(text))?;
        self.rules.iter().try_for_each(|rule| rule.check(text))?;
        Ok(text.as_str().into())
    }

    fn entered_value(&self, input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message> {
        let encoded = match self.encode {
            _ if input.text().len() > MAX_TEXT_BYTES => return Err(Text::TextOverLimit.into()),
            Some(encode) => Input::Text(encode(input.text())?),
            None => input.clone(),
        };
        self.value(&encoded, decimal_mark).map_err(|fault| match &self.placeholder {
            _ if fault.text != Text::TextPattern => fault,
            Some(example) if !example.trim().is_empty() => Text::TextFormat.with("example", example),
            _ => Text::PatternUnmet.into(),
        })
    }

    fn hints(&self) -> Vec<String> {
        let example = self.placeholder.as_ref().filter(|_| self.pattern.is_some());
        let hints = [
            example.map(|example| Text::TextFormat.with("example", example).to_string()),
            self.format.map(|format| format.fault().to_string()),
            self.min_len.map(|min| format!("At least {min} characters.")),
            self.max_len.map(|max| format!("At most {max} characters.")),
            self.pattern.as_ref().map(|pattern| Text::TextPattern.with("pattern", pattern).to_string()),
        ];
        hints.into_iter().flatten().collect()
    }

    fn value_shape(&self) -> &'static str {
        "a string"
    }

    fn slow_reason(&self) -> Option<&'static str> {
        match self.max_len {
            _ if self.multiline => Some("ask_text.multiline"),
            _ if self.initial.is_some() || self.is_code() => Some("ask_text.editor"),
            None => Some("ask_text.maxLen-unset"),
            Some(max) => (max >= 200).then_some("ask_text.maxLen>=200"),
        }
    }

    fn native_form(&self, _: bool) -> NativeForm {
        NativeForm::single(json!({ "type": "string", "minLength": self.min_len, "maxLength": self.max_len }))
    }
}
