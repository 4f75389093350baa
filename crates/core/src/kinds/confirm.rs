use schemars::JsonSchema;
use serde_json::Value;

use super::{Rules, no_answer};
use crate::form::Input;
use crate::json::{Node, Object};
use crate::numeral::DecimalMark;
use crate::strings::Message;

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

impl ConfirmSpec {
    pub(super) fn read(spec: &Object) -> Self {
        Self {
            affirm: spec.string("affirm"),
            deny: spec.string("deny"),
            consequence: spec.string("consequence"),
        }
    }
}

impl Rules for ConfirmSpec {
    fn input(&self, value: &Node) -> Option<Input> {
        value.bool().map(Input::Flag)
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let Input::Flag(yes) = input else { return Err(no_answer()) };
        Ok((*yes).into())
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Flag(_))
    }
}
