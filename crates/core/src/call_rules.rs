//! What a tool's schema demands of a call that is approved. The form and the validator both go by it.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use serde_json::Value;

use crate::strings::Message;

/// What the person has made of an argument.
#[derive(Clone, Copy)]
pub(crate) enum Given<'a> {
    Unchanged,
    Removed,
    /// The value of its ask.
    Changed(&'a Value),
}

impl<'a> Given<'a> {
    /// From an answer as JSON, or from null.
    pub(crate) fn in_answer(answer: &'a Value) -> Self {
        match &answer["value"] {
            Value::Null if answer["meta"]["removed"] == true => Self::Removed,
            Value::Null => Self::Unchanged,
            value => Self::Changed(value),
        }
    }
}

pub(crate) trait ArgumentRules: Debug + RefUnwindSafe + Send + Sync {
    fn check(&self, given: Given) -> Result<(), Message>;

    /// Whether the call came with it.
    fn is_in_call(&self) -> bool;

    fn is_required(&self) -> bool;
}

/// A call's set has an ask for each argument, then the verdict, and then the reason for a no.
pub(crate) trait CallRules: Debug + RefUnwindSafe + Send + Sync {
    /// The rules that tie arguments together. It takes one [`Given`] for each argument.
    fn check(&self, given: &[Given]) -> Result<(), Message>;
}
