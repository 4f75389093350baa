//! The part of an [`AskType`] that has most of its code, as a trait object.
//!
//! A match on [`Kind`] would link that code for every type. An ask gets its rules from the [`TypeReader`] that read
//! it, so a program has the code of just the types in its [`Vocabulary`].

use serde_json::Value;

use super::Kind;
use super::ask_type::AskType;
use crate::form::{Edit, Input};
use crate::json::{Log, Node, Object};
use crate::review::DiffReview;
use crate::strings::Message;
use crate::values::DecimalMark;
use crate::{Problem, Vocabulary};

/// Finds the rules in a [`Kind`] that a [`TypeReader`] has read.
pub(crate) type RulesOf = fn(&Kind) -> &dyn Rules;

pub(crate) struct TypeReader {
    pub(crate) name: &'static str,
    /// Takes the ask, and its `spec`.
    pub(crate) read: fn(&Object, &Object, &Vocabulary) -> Kind,
    pub(crate) rules_of: RulesOf,
}

/// Declares [`Rules`] with these methods, each of which calls the one of the same name in [`AskType`].
macro_rules! rules {
    ($(fn $method:ident($($name:ident: $type:ty),*) -> $result:ty;)+) => {
        pub(crate) trait Rules {
            $(fn $method(&self, $($name: $type),*) -> $result;)+
        }

        impl<Spec: AskType> Rules for Spec {
            $(fn $method(&self, $($name: $type),*) -> $result {
                AskType::$method(self, $($name),*)
            })+
        }
    };
}

rules! {
    fn proposed() -> Option<Input>;
    fn guess_in_parts() -> Option<Input>;
    fn holds(input: &Input) -> bool;
    fn edit(input: &Input, edit: Edit, decimal_mark: DecimalMark) -> Option<Input>;
    fn review() -> Option<&dyn DiffReview>;
    fn read_rows(stored: &Value, decimal_mark: DecimalMark) -> Option<Input>;
    fn refuse_in_rows(input: &mut Input, problems: Vec<Problem>) -> Vec<Problem>;
    fn read_value(value: &Node) -> Option<Input>;
    fn value(input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message>;
    fn entered_value(input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message>;
}

impl dyn Rules + '_ {
    pub(crate) fn input_for(&self, value: &Value) -> Option<Input> {
        self.read_value(&Log::default().root(value))
    }

    /// Checks a submitted value, and returns it as input if it is right.
    pub(crate) fn check(&self, value: &Node) -> Option<Input> {
        let input = self.read_value(value)?;
        let checked = self.value(&input, DecimalMark::Point);
        checked.map_err(|fault| value.error(&fault.to_string())).ok().map(|_| input)
    }
}
