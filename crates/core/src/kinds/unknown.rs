use serde_json::{Value, json};

use super::ask_type::{AskType, Width};
use super::native::NativeForm;
use super::text::TextSpec;
use crate::form::Input;
use crate::json::{Fields, Node, Object};
use crate::strings::Message;
use crate::values::DecimalMark;

/// A type from a later spec. We ask for text, but a renderer that knows it may send anything.
pub(super) struct UnknownType;

impl AskType for UnknownType {
    const FIELDS: Fields = &[];

    fn read(_: &Object) -> Self {
        Self
    }

    fn width(&self) -> Width {
        Width::PrefersFull
    }

    fn holds(&self, input: &Input) -> bool {
        TextSpec::default().holds(input)
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        Some(Input::Text(crate::json::as_text(value.value)))
    }

    fn value(&self, input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message> {
        TextSpec::default().value(input, decimal_mark)
    }

    fn hints(&self) -> Vec<String> {
        Vec::new()
    }

    fn value_shape(&self) -> &'static str {
        "a string"
    }

    fn native_form(&self, _: bool) -> NativeForm {
        NativeForm::single(json!({ "type": "string" }))
    }
}
