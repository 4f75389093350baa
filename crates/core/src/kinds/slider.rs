use schemars::JsonSchema;
use serde_json::Value;

use super::ask_type::{AskType, Width};
use super::native::NativeForm;
use super::number::NumberSpec;
use crate::form::{Edit, Input};
use crate::json::{Fields, Node, Object, Shape};
use crate::strings::Message;
use crate::values::{DecimalMark, number};

/// The `spec` of `ask_slider`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct SliderSpec {
    /// The lowest value.
    pub min: f64,
    /// The highest value.
    pub max: f64,
    /// How far the handle moves at a time. Typed values between steps are valid.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub step: Option<f64>,
    /// Shown beside the number.
    pub unit: Option<String>,
}

impl SliderSpec {
    /// The step; without one, 1 for a range of whole numbers, else a power of ten that gives 20 stops.
    pub fn increment(&self) -> f64 {
        let range = self.max - self.min;
        let is_whole = range >= 2.0 && self.min.fract() == 0.0 && self.max.fract() == 0.0;
        let fine =
            [1.0, 0.1, 0.01, 1e-3, 1e-4, 1e-5].into_iter().find(|step| is_whole || range / step >= 20.0);
        self.step.or(fine).unwrap_or(1e-6)
    }

    /// Where the handle rests before it is touched: the stop at or below the middle.
    pub fn resting_value(&self) -> f64 {
        let step = self.increment();
        let stops = ((self.max / 2.0 - self.min / 2.0) / step + 1e-9).floor();
        number::add(self.min, stops * step).max(self.min).min(self.max)
    }

    /// The `ask_number` whose rule it follows.
    pub fn as_number(&self) -> NumberSpec {
        let (min, max, step) = (Some(self.min), Some(self.max), Some(self.increment()));
        NumberSpec { min, max, step, unit: self.unit.clone(), ..NumberSpec::default() }
    }
}

impl AskType for SliderSpec {
    const FIELDS: Fields =
        &[("min", Shape::Number), ("max", Shape::Number), ("step", Shape::Number), ("unit", Shape::Text)];

    fn read(spec: &Object) -> Self {
        spec.require("min", "0");
        spec.require("max", "100");
        let NumberSpec { min, max, step, unit, .. } = NumberSpec::read_range(spec);
        Self { min: min.unwrap_or_default(), max: max.unwrap_or_default(), step, unit }
    }

    fn width(&self) -> Width {
        Width::Half
    }

    fn holds(&self, input: &Input) -> bool {
        self.as_number().holds(input)
    }

    fn is_numeric(&self) -> bool {
        true
    }

    fn edit(&self, input: &Input, edit: Edit, decimal_mark: DecimalMark) -> Option<Input> {
        self.as_number().edit(input, edit, decimal_mark)
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        self.as_number().read_value(value)
    }

    fn value(&self, input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message> {
        self.as_number().value(input, decimal_mark)
    }

    fn hints(&self) -> Vec<String> {
        self.as_number().range_hints()
    }

    fn value_shape(&self) -> &'static str {
        "a number"
    }

    fn describe(&self, input: &Input) -> String {
        self.as_number().describe(input)
    }

    fn native_form(&self, has_titled_enums: bool) -> NativeForm {
        self.as_number().native_form(has_titled_enums)
    }
}
