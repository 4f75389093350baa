use schemars::JsonSchema;

use super::NumberSpec;
use super::number::Numeric;
use crate::json::{Object, keywords};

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
    pub(super) fn read(spec: &Object) -> Self {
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

    /// Whether there are too many steps for a row, so that the rating is typed.
    #[doc(hidden)]
    pub fn is_typed(&self) -> bool {
        self.max > 20
    }
}

impl Numeric for RatingSpec {
    fn as_number(&self) -> NumberSpec {
        NumberSpec { min: Some(1.0), max: Some(self.max as f64), integer: true, ..NumberSpec::default() }
    }
}
