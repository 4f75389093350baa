use schemars::JsonSchema;
use serde_json::Value;

use super::{Rules, check_order, no_answer};
use crate::form::Input;
use crate::json::{Node, Object};
use crate::numeral::{self, DecimalMark};
use crate::strings::{Message, Text};

/// The `spec` of `ask_number`.
#[derive(Clone, Debug, Default, JsonSchema)]
#[non_exhaustive]
pub struct NumberSpec {
    /// The lowest value.
    pub min: Option<f64>,
    /// The highest value.
    pub max: Option<f64>,
    /// How far the buttons and arrow keys move. Values between steps are valid.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub step: Option<f64>,
    /// Shown beside the number.
    pub unit: Option<String>,
    /// Whether the value must be whole.
    #[schemars(default)]
    pub integer: bool,
}

impl NumberSpec {
    pub(super) fn read(spec: &Object) -> Self {
        let number = Self { integer: spec.flag("integer").unwrap_or_default(), ..Self::read_range(spec) };
        if let (true, Some(min), Some(max)) = (number.integer, number.min, number.max)
            && min <= max
            && min.ceil() > max
        {
            spec.error_at("integer", "no whole number lies from \"min\" to \"max\"; widen the range");
        }
        number
    }

    /// The fields that a slider has too.
    pub(super) fn read_range(spec: &Object) -> Self {
        let (min, max) = (spec.number("min"), spec.number("max"));
        check_order(spec, ["min", "max"], min, max);
        let step = spec.get("step").and_then(|node| {
            node.number().inspect(|step| {
                if *step <= 0.0 {
                    node.expected("a number above 0");
                }
            })
        });
        Self { min, max, step, unit: spec.string("unit"), integer: false }
    }

    /// The range in words, if there is one.
    #[doc(hidden)]
    pub fn bounds(&self, mark: DecimalMark) -> Option<Message> {
        let [min, max] = [self.min, self.max].map(|bound| bound.map(|bound| mark.write(bound)));
        Message::bounds(min, max, [Text::NumberBetween, Text::NumberAtLeast, Text::NumberAtMost])
    }

    /// The number some steps from the input. From nothing, it is the valid number nearest to zero.
    #[doc(hidden)]
    pub fn stepped(&self, input: &Input, steps: i32, mark: DecimalMark) -> f64 {
        let (mut step, mut min, mut max) =
            (self.step.unwrap_or(1.0), self.min.unwrap_or(f64::MIN), self.max.unwrap_or(f64::MAX));
        let mut from = input.number(mark).ok();
        if self.integer {
            (step, min, max) = (step.ceil(), min.ceil(), max.floor());
            from = from.map(f64::round);
        }
        from.map_or(0.0, |from| numeral::add(from, step * f64::from(steps))).max(min).min(max)
    }
}

impl Rules for NumberSpec {
    fn input(&self, value: &Node) -> Option<Input> {
        value.number().map(Input::Number)
    }

    fn value(&self, input: &Input, mark: DecimalMark) -> Result<Value, Message> {
        let number = input.number(mark)?;
        if self.min.is_some_and(|min| number < min) || self.max.is_some_and(|max| number > max) {
            return Err(self.bounds(mark).unwrap_or_else(no_answer));
        }
        if self.integer && number.fract() != 0.0 {
            return Err(Text::NumberNotWhole.into());
        }
        Ok(numeral::to_json(number))
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Text(_)) || matches!(input, Input::Number(number) if number.is_finite())
    }
}

/// A type whose value is a number in a range follows the rules of `ask_number`.
pub(super) trait Numeric {
    fn as_number(&self) -> NumberSpec;
}

impl<T: Numeric> Rules for T {
    fn input(&self, value: &Node) -> Option<Input> {
        self.as_number().input(value)
    }

    fn value(&self, input: &Input, mark: DecimalMark) -> Result<Value, Message> {
        self.as_number().value(input, mark)
    }

    fn holds(&self, input: &Input) -> bool {
        self.as_number().holds(input)
    }
}
