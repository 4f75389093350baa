use schemars::JsonSchema;
use serde_json::{Value, json};

use super::ask_type::{AskType, Width, check_order, no_answer};
use super::native::NativeForm;
use crate::form::{Edit, Input};
use crate::json::{Fields, Node, Object, Shape};
use crate::strings::{Message, Text};
use crate::values::{DecimalMark, number};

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
    #[schemars(skip)]
    pub(super) rules: NumberRules,
    /// Set with them. A program that never sets any then has no code to format a float.
    #[schemars(skip)]
    pub(super) check_rules: Option<CheckRules>,
}

type CheckRules = fn(&NumberSpec, f64, DecimalMark) -> Result<(), Message>;

/// What a JSON Schema demands of a number, beyond what a spec can say.
#[derive(Clone, Copy, Debug, Default)]
pub struct NumberRules {
    /// Whether `min` itself is too low.
    pub excludes_min: bool,
    /// Whether `max` itself is too high.
    pub excludes_max: bool,
    /// The value must be a multiple of this.
    pub multiple_of: Option<f64>,
    /// The greatest size, which is not worth a hint.
    pub most: Option<f64>,
}

impl NumberSpec {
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
        Self { min, max, step, unit: spec.string("unit"), ..Self::default() }
    }

    pub(crate) fn set_rules(&mut self, rules: NumberRules) {
        self.rules = rules;
        self.check_rules = Some(Self::check_rules);
    }

    /// The range in words, if there is one.
    pub fn bounds(&self, decimal_mark: DecimalMark) -> Option<Message> {
        let [min, max] = [self.min, self.max].map(|bound| bound.map(|bound| decimal_mark.write(bound)));
        match self.rules {
            // With one bound excluded, the other is named only once it is passed.
            NumberRules { excludes_min, excludes_max, .. } if excludes_min || excludes_max => {
                Message::bounds(
                    min.filter(|_| excludes_min),
                    max.filter(|_| excludes_max),
                    [Text::NumberInside, Text::NumberAbove, Text::NumberBelow],
                )
            }
            _ => Message::bounds(min, max, [Text::NumberBetween, Text::NumberAtLeast, Text::NumberAtMost]),
        }
    }

    fn check_rules(&self, number: f64, decimal_mark: DecimalMark) -> Result<(), Message> {
        let NumberRules { excludes_min, excludes_max, multiple_of, most } = self.rules;
        let fault = |text: Text, name, bound: f64| Err(text.with(name, decimal_mark.write(bound)));
        match (self.min, self.max, multiple_of) {
            (Some(min), ..) if excludes_min && number <= min => fault(Text::NumberAbove, "min", min),
            (_, Some(max), _) if excludes_max && number >= max => fault(Text::NumberBelow, "max", max),
            (Some(min), ..) if excludes_max && number < min => fault(Text::NumberAtLeast, "min", min),
            (_, Some(max), _) if excludes_min && number > max => fault(Text::NumberAtMost, "max", max),
            (.., Some(step)) if !number::is_multiple(number, step) => {
                fault(Text::NumberMultiple, "step", step)
            }
            _ if most.is_some_and(|most| number.abs() > most) => Err(Text::NumberTooPrecise.into()),
            _ => Ok(()),
        }
    }

    /// The bounds and the unit, as sentences.
    pub(super) fn range_hints(&self) -> Vec<String> {
        let bounds = self.bounds(DecimalMark::Point).map(|bounds| bounds.to_string());
        bounds.into_iter().chain(self.unit.as_ref().map(|unit| format!("Unit: {unit}."))).collect()
    }

    /// The number some steps from the input. From nothing, it is the valid number nearest to zero.
    pub fn stepped(&self, input: &Input, steps: i32, decimal_mark: DecimalMark) -> f64 {
        let (mut step, mut min, mut max) =
            (self.step.unwrap_or(1.0), self.min.unwrap_or(f64::MIN), self.max.unwrap_or(f64::MAX));
        let mut from = input.number(decimal_mark).ok();
        if self.integer {
            (step, min, max) = (step.ceil(), min.ceil(), max.floor());
            from = from.map(f64::round);
        }
        from.map_or(0.0, |from| number::add(from, step * f64::from(steps))).max(min).min(max)
    }
}

impl AskType for NumberSpec {
    const FIELDS: Fields = &[
        ("min", Shape::Number),
        ("max", Shape::Number),
        ("step", Shape::Number),
        ("unit", Shape::Text),
        ("integer", Shape::Flag),
    ];

    fn read(spec: &Object) -> Self {
        let number = Self { integer: spec.flag("integer").unwrap_or_default(), ..Self::read_range(spec) };
        if let (true, Some(min), Some(max)) = (number.integer, number.min, number.max)
            && min <= max
            && min.ceil() > max
        {
            spec.error_at("integer", "no whole number lies from \"min\" to \"max\"; widen the range");
        }
        number
    }

    fn width(&self) -> Width {
        Width::Half
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Text(_)) || matches!(input, Input::Number(number) if number.is_finite())
    }

    fn is_numeric(&self) -> bool {
        true
    }

    fn edit(&self, input: &Input, edit: Edit, decimal_mark: DecimalMark) -> Option<Input> {
        let Edit::Step(steps) = edit else { return None };
        Some(Input::Number(self.stepped(input, steps, decimal_mark)))
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        value.number().map(Input::Number)
    }

    fn value(&self, input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message> {
        let number = input.number(decimal_mark)?;
        self.check_rules.map_or(Ok(()), |check| check(self, number, decimal_mark))?;
        if self.min.is_some_and(|min| number < min) || self.max.is_some_and(|max| number > max) {
            return Err(self.bounds(decimal_mark).unwrap_or_else(no_answer));
        }
        if self.integer && number.fract() != 0.0 {
            return Err(Text::NumberNotWhole.into());
        }
        Ok(number::to_json(number))
    }

    fn hints(&self) -> Vec<String> {
        let mut hints = self.range_hints();
        hints.extend(self.rules.multiple_of.map(|step| Text::NumberMultiple.with("step", step).to_string()));
        hints.extend(self.integer.then(|| "Whole numbers only.".to_owned()));
        hints
    }

    fn value_shape(&self) -> &'static str {
        "a number"
    }

    fn describe(&self, input: &Input) -> String {
        input.number(DecimalMark::Point).map(|number| DecimalMark::Point.write(number)).unwrap_or_default()
    }

    fn native_form(&self, _: bool) -> NativeForm {
        let (name, min, max) = match self.integer {
            true => ("integer", self.min.map(f64::ceil), self.max.map(f64::floor)),
            false => ("number", self.min, self.max),
        };
        // A bound too large for a client's integers is left to our own check.
        let [min, max] = [min, max]
            .map(|bound| bound.map(number::to_json).filter(|bound| !self.integer || bound.is_i64()));
        NativeForm::single(json!({ "type": name, "minimum": min, "maximum": max }))
    }
}
