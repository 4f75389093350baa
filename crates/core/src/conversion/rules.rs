//! Rules that an ask's `spec` cannot say. The form and the validator both go by them.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use serde_json::Value;

use crate::strings::Message;

/// A rule for the value of a text or a date.
pub trait TextRule: Debug + RefUnwindSafe + Send + Sync {
    /// The error says how to correct the text.
    fn check(&self, text: &str) -> Result<(), Message>;
}

/// A rule for the value of a list as a whole.
pub trait ListRule: Debug + RefUnwindSafe + Send + Sync {
    /// The error says how to correct the rows.
    fn check(&self, rows: &Value) -> Result<(), Message>;
}

/// What the person has made of one argument of a tool's call.
#[derive(Clone, Copy)]
pub enum Given<'a> {
    /// They have left it as the call has it.
    Unchanged,
    /// They have taken it out of the call.
    Removed,
    /// They have given its ask this value.
    Changed(&'a Value),
}

impl<'a> Given<'a> {
    /// From an answer as JSON, or from null.
    pub fn in_answer(answer: &'a Value) -> Self {
        match &answer["value"] {
            Value::Null if answer["meta"]["removed"] == true => Self::Removed,
            Value::Null => Self::Unchanged,
            value => Self::Changed(value),
        }
    }
}

/// What a tool's schema demands of one argument.
pub trait ArgumentRules: Debug + RefUnwindSafe + Send + Sync {
    /// The error says how to correct the argument.
    fn check(&self, given: Given) -> Result<(), Message>;

    /// Whether the call came with it.
    fn is_in_call(&self) -> bool;

    /// Whether the tool cannot do without it.
    fn is_required(&self) -> bool;

    /// The value of its ask for this JSON, if that ask is a list and can show it.
    fn rows_of_json(&self, _json: &str) -> Option<Value> {
        None
    }
}

/// What a tool's schema demands of its arguments together.
pub trait CallRules: Debug + RefUnwindSafe + Send + Sync {
    /// It takes one [`Given`] for each argument.
    fn check(&self, given: &[Given]) -> Result<(), Message>;
}
