use schemars::JsonSchema;
use serde_json::{Value, json};

use super::ask_type::{AskType, Comparable, Width, no_answer};
use super::native::NativeForm;
use crate::form::Input;
use crate::json::{Fields, Node, Object, Shape};
use crate::strings::{Message, Text};
use crate::values::DecimalMark;

/// The `spec` of `ask_confirm`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct ConfirmSpec {
    /// The label of yes.
    pub affirm: Option<String>,
    /// The label of no.
    pub deny: Option<String>,
    /// What happens on yes.
    pub consequence: Option<String>,
}

impl AskType for ConfirmSpec {
    const FIELDS: Fields = &[("affirm", Shape::Text), ("deny", Shape::Text), ("consequence", Shape::Text)];

    fn read(spec: &Object) -> Self {
        Self {
            affirm: spec.string("affirm"),
            deny: spec.string("deny"),
            consequence: spec.string("consequence"),
        }
    }

    fn width(&self) -> Width {
        Width::Half
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Flag(_))
    }

    fn is_one_click(&self) -> bool {
        true
    }

    fn comparable(&self) -> Comparable {
        Comparable::Flag
    }

    fn needs_explicit_answer(&self) -> bool {
        true
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        value.bool().map(Input::Flag)
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Flag(yes) = input else { return Err(no_answer()) };
        Ok((*yes).into())
    }

    fn hints(&self) -> Vec<String> {
        let hints = [
            self.affirm.as_ref().map(|label| format!("Yes: {label}.")),
            self.deny.as_ref().map(|label| format!("No: {label}.")),
            self.consequence.as_ref().map(|text| format!("What will happen: {text}")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn value_shape(&self) -> &'static str {
        "true or false"
    }

    fn describe(&self, input: &Input) -> String {
        Message::from(if *input == Input::Flag(true) { Text::Yes } else { Text::No }).to_string()
    }

    fn native_form(&self, _: bool) -> NativeForm {
        NativeForm::single(json!({ "type": "boolean" }))
    }
}
