//! What the core needs to know about a type of ask.

use serde_json::Value;

use super::native::{self, NativeForm};
use crate::form::{Edit, Input};
use crate::json::{Fields, Node, Object};
use crate::review::DiffReview;
use crate::strings::{Message, Text};
use crate::values::DecimalMark;
use crate::{Problem, Vocabulary};

/// One type of ask, implemented by the struct of its `spec`.
///
/// A submitted value goes through `read_value`, then `value`. What a person enters goes through `value` too, by
/// way of `entered_value`. So a panel and a server apply one and the same rule.
pub(super) trait AskType {
    // The spec.

    /// The JSON type of each field of the spec, by which slips such as `"5"` for `5` are repaired.
    const FIELDS: Fields;

    /// Whether the type is no part of the Elicitkit spec.
    const IS_OURS: bool = false;

    /// Reads the spec, and logs every problem in it.
    fn read(spec: &Object) -> Self;

    /// Reads the asks that the spec has within it.
    fn read_asks(&mut self, _spec: &Object, _vocabulary: &Vocabulary) {}

    /// Whether the answer must stay out of drafts, summaries and logs.
    fn is_secret(&self) -> bool {
        false
    }

    /// How much of a two-column row its widget needs.
    fn width(&self) -> Width;

    // What is entered.

    /// Whether its widget can hold the input, right or wrong.
    fn holds(&self, input: &Input) -> bool;

    /// What its widget shows while nothing is entered.
    fn proposed(&self) -> Option<Input> {
        None
    }

    /// The guesses that its spec has for parts of the answer.
    fn guess_in_parts(&self) -> Option<Input> {
        None
    }

    /// Whether it grants something, so that a guess is never taken together with others.
    fn needs_explicit_answer(&self) -> bool {
        false
    }

    /// Whether what is typed is a number, whose meaning depends on the decimal mark.
    fn is_numeric(&self) -> bool {
        false
    }

    /// The input after an edit that only some types have, such as a move. `None` if this one does not.
    fn edit(&self, _input: &Input, _edit: Edit, _decimal_mark: DecimalMark) -> Option<Input> {
        None
    }

    /// What keeps its line comments and edits, if it is a diff.
    fn review(&self) -> Option<&dyn DiffReview> {
        None
    }

    /// The input for what a draft has of its rows, if it is a list.
    fn read_rows(&self, _stored: &Value, _decimal_mark: DecimalMark) -> Option<Input> {
        None
    }

    /// Puts a server's problems beside the fields of its rows, if it is a list. Returns those that have no such place.
    fn refuse_in_rows(&self, _input: &mut Input, problems: Vec<Problem>) -> Vec<Problem> {
        problems
    }

    /// Whether a few buttons can stand for all of its answers.
    fn is_one_click(&self) -> bool {
        false
    }

    /// Whether the option at a position is a row to type in.
    fn is_typed_row(&self, _position: usize) -> bool {
        false
    }

    // The rule.

    /// What a person would have entered to give this value. Logs a value of the wrong shape.
    fn read_value(&self, value: &Node) -> Option<Input>;

    /// The value that the input stands for, or how to correct it.
    fn value(&self, input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message>;

    /// The same for what a person entered, which may need encoding, or be a slip that the rule would let through.
    fn entered_value(&self, input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message> {
        self.value(input, decimal_mark)
    }

    // In a condition.

    fn comparable(&self) -> Comparable {
        if self.is_numeric() { Comparable::Number } else { Comparable::Nothing }
    }

    /// The ids that a test may name.
    fn option_ids(&self) -> Vec<&str> {
        Vec::new()
    }

    // As text, for a terminal or for an agent to relay.

    /// What a person must know to answer where no widget shows it: bounds, units, labels, consequences.
    fn hints(&self) -> Vec<String>;

    /// A line for each thing that the value may name, with its id in brackets.
    fn relayed_choices(&self) -> Vec<String> {
        Vec::new()
    }

    /// Tells an agent what the value looks like, as in "a list of the ids in brackets".
    fn value_shape(&self) -> &'static str;

    /// A valid input in a person's words: labels, and never ids.
    fn describe(&self, input: &Input) -> String {
        input.text().to_owned()
    }

    // As an MCP client's own form.

    /// The rule by which answering takes longer than a client waits for one tool call, if it does.
    fn slow_reason(&self) -> Option<&'static str> {
        None
    }

    /// `has_titled_enums` is true from protocol 2025-11-25, which also brought the multi-select.
    fn native_form(&self, has_titled_enums: bool) -> NativeForm;

    /// The value that a filled-in form stands for, not yet checked, or what it lacks.
    fn native_value(&self, content: &Value) -> Result<Value, String> {
        native::single_value(content)
    }

    /// What to say of a value that `read_value` refuses, where its words would name ids that nobody saw.
    fn native_fault(&self) -> Option<&'static str> {
        None
    }
}

/// What a condition can compare a value as.
#[derive(Clone, Copy)]
pub(crate) enum Comparable {
    Nothing,
    Flag,
    Number,
    Text,
    Day,
    Choice,
    Choices,
}

/// How much of a two-column row an ask needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Width {
    Half,
    /// The whole row, unless the set asks for a grid.
    PrefersFull,
    /// The whole row, even in a grid.
    Full,
}

impl Width {
    pub(super) fn prefers_full_if(is_wide: bool) -> Self {
        if is_wide { Self::PrefersFull } else { Self::Half }
    }
}

/// The fault of an input that a type's widget does not produce.
pub(super) fn no_answer() -> Message {
    Text::AnswerNeeded.into()
}

/// Logs bounds that nothing lies between.
pub(super) fn check_order<T: PartialOrd>(
    spec: &Object,
    keys: [&'static str; 2],
    min: Option<T>,
    max: Option<T>,
) {
    if min.zip(max).is_some_and(|(min, max)| min > max) {
        let [low, high] = keys;
        spec.error_at(low, &format!("is above \"{high}\", so nothing could answer; swap or change them"));
    }
}
