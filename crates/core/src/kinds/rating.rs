use schemars::JsonSchema;
use serde_json::Value;

use super::ask_type::{AskType, Width};
use super::native::NativeForm;
use super::number::NumberSpec;
use crate::form::{Edit, Input};
use crate::json::{Fields, Node, Object, Shape, keywords};
use crate::strings::Message;
use crate::values::DecimalMark;

/// The `spec` of `ask_rating`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct RatingSpec {
    /// The highest rating. 5 unless stated.
    #[schemars(with = "Option<u64>", range(min = 2))]
    pub max: u64,
    /// Stars or numbers.
    #[schemars(default)]
    pub icon: RatingIcon,
    /// What the two ends mean.
    #[schemars(default)]
    pub labels: RatingLabels,
}

/// What the ends of a rating mean.
#[derive(Clone, Debug, Default, JsonSchema)]
#[non_exhaustive]
pub struct RatingLabels {
    /// The meaning of 1.
    pub min: Option<String>,
    /// The meaning of the highest rating.
    pub max: Option<String>,
}

keywords! {
    /// How the steps of a rating are drawn.
    #[derive(Default)]
    RatingIcon {
        /// Stars.
        #[default]
        Star = "star",
        /// Numbers.
        Number = "number",
    }
}

impl RatingSpec {
    /// Whether there are too many steps for a row, so that the rating is typed.
    pub fn is_typed(&self) -> bool {
        self.max > 20
    }

    /// The `ask_number` whose rule it follows.
    pub fn as_number(&self) -> NumberSpec {
        NumberSpec { min: Some(1.0), max: Some(self.max as f64), integer: true, ..NumberSpec::default() }
    }
}

impl AskType for RatingSpec {
    const FIELDS: Fields = &[
        ("max", Shape::Number),
        ("icon", Shape::Text),
        ("labels", Shape::Object(&[("min", Shape::Text), ("max", Shape::Text)])),
    ];

    fn read(spec: &Object) -> Self {
        let labels = spec
            .object("labels")
            .map(|ends| RatingLabels { min: ends.string("min"), max: ends.string("max") });
        Self {
            max: spec
                .get("max")
                .and_then(|node| node.integer_from(2).and(node.integer()))
                .map_or(5, i64::unsigned_abs),
            icon: spec.get("icon").and_then(|node| node.keyword()).unwrap_or_default(),
            labels: labels.unwrap_or_default(),
        }
    }

    fn width(&self) -> Width {
        Width::prefers_full_if(self.max > 7 && !self.is_typed())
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
        let mut hints = self.as_number().range_hints();
        for (value, label) in [(1, &self.labels.min), (self.max, &self.labels.max)] {
            hints.extend(label.as_ref().map(|label| format!("{value}: {label}.")));
        }
        hints
    }

    fn value_shape(&self) -> &'static str {
        "a whole number"
    }

    fn describe(&self, input: &Input) -> String {
        self.as_number().describe(input)
    }

    fn native_form(&self, has_titled_enums: bool) -> NativeForm {
        self.as_number().native_form(has_titled_enums)
    }
}
