use schemars::JsonSchema;
use serde_json::{Value, json};

use super::ask_type::{AskType, Comparable, Width, no_answer};
use super::choices;
use super::native::{self, NativeForm};
use crate::SafeColor;
use crate::form::{Edit, Input};
use crate::json::{Fields, Node, Object, Shape, quote_some};
use crate::limits::MAX_CHOICES;
use crate::strings::{Message, Text};
use crate::values::DecimalMark;

/// The `spec` of `ask_color`.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ColorSpec {
    /// The colours on offer.
    #[schemars(default, length(max = MAX_CHOICES))]
    pub palette: Vec<SafeColor>,
    /// Whether a colour outside the palette is valid. Without a palette, or with an empty one, any is.
    #[schemars(with = "Option<bool>")]
    pub allow_custom: bool,
}

impl AskType for ColorSpec {
    const FIELDS: Fields = &[("palette", Shape::List(&Shape::Text)), ("allowCustom", Shape::Flag)];

    fn read(spec: &Object) -> Self {
        let allow_custom = spec.flag("allowCustom").unwrap_or_default();
        let nodes = spec.get("palette").map(|list| list.list("colours", 0, MAX_CHOICES));
        let palette: Vec<_> = nodes.into_iter().flatten().filter_map(SafeColor::read).collect();
        Self { allow_custom: allow_custom || palette.is_empty(), palette }
    }

    fn width(&self) -> Width {
        Width::prefers_full_if(self.palette.len() > 14)
    }

    fn holds(&self, input: &Input) -> bool {
        match input {
            Input::Picks(picks) => matches!(picks[..], [at] if at < self.palette.len()),
            Input::Text(_) | Input::Unreadable(_) => self.allow_custom,
            _ => false,
        }
    }

    fn edit(&self, _: &Input, edit: Edit, _: DecimalMark) -> Option<Input> {
        let Edit::Pick(color) = edit else { return None };
        Some(Input::Picks(vec![color]))
    }

    fn comparable(&self) -> Comparable {
        Comparable::Text
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        let text = value.str()?.trim();
        match self.palette.iter().position(|color| color.as_str() == text) {
            Some(position) => Some(Input::Picks(vec![position])),
            None if self.allow_custom => Some(Input::Text(text.to_owned())),
            None => {
                let palette: Vec<&str> = self.palette.iter().map(SafeColor::as_str).collect();
                value.expected(&format!("a colour of the palette ({})", quote_some(&palette)));
                None
            }
        }
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        match input {
            Input::Picks(picks) => {
                let color = picks.first().and_then(|&at| self.palette.get(at)).ok_or_else(no_answer)?;
                Ok(color.as_str().into())
            }
            Input::Text(text) => Ok(SafeColor::parse(text).ok_or(Text::ColorUnreadable)?.as_str().into()),
            _ => Err(Text::ColorUnreadable.into()),
        }
    }

    fn hints(&self) -> Vec<String> {
        if self.palette.is_empty() {
            return Vec::new();
        }
        let palette: Vec<&str> = self.palette.iter().map(SafeColor::as_str).collect();
        vec![format!("One of {}{}.", palette.join(", "), if self.allow_custom { ", or another" } else { "" })]
    }

    fn value_shape(&self) -> &'static str {
        "a CSS colour"
    }

    fn describe(&self, input: &Input) -> String {
        match input {
            Input::Picks(picks) => choices::join_picked(&self.palette, picks, SafeColor::as_str),
            typed => typed.text().to_owned(),
        }
    }

    fn native_form(&self, has_titled_enums: bool) -> NativeForm {
        if self.allow_custom {
            return NativeForm::single(json!({ "type": "string" }));
        }
        let titles = self.palette.iter().map(|color| (color.as_str(), color.as_str().to_owned())).collect();
        NativeForm::single(native::one_of(titles, has_titled_enums))
    }
}
