use std::cmp::Ordering;
use std::sync::Arc;

use schemars::JsonSchema;
use serde_json::{Value, json};

use super::ask_type::{AskType, Comparable, Width, check_order, no_answer};
use super::native::NativeForm;
use crate::conversion::TextRule;
use crate::form::Input;
use crate::json::{Fields, Node, Object, Shape};
use crate::strings::{Message, Text};
use crate::values::{DecimalMark, Moment};

const DAY: &str = "a real date such as \"2027-01-31\"";
const DAY_AND_TIME: &str = "a real date and time such as \"2027-01-31T09:30:00+01:00\"";

/// The `spec` of `ask_date`.
#[derive(Clone, Debug, JsonSchema)]
#[non_exhaustive]
pub struct DateSpec {
    /// The earliest value, as a date or a date-time.
    pub min: Option<String>,
    /// The latest value, as a date or a date-time. A date allows all of that day.
    pub max: Option<String>,
    /// Whether to ask for the time of day too.
    #[schemars(default)]
    pub time: bool,
    /// Those that a dialect has added.
    #[schemars(skip)]
    pub(crate) rules: Vec<Arc<dyn TextRule>>,
}

impl DateSpec {
    /// The bounds. Without `time`, only their days count.
    pub fn range(&self) -> [Option<Moment>; 2] {
        [&self.min, &self.max].map(|bound| {
            let moment = Moment::parse(bound.as_deref()?)?;
            Some(if self.time { moment } else { moment.day() })
        })
    }

    /// The range in words, if there is one.
    pub fn bounds(&self, show: &dyn Fn(Moment) -> String) -> Option<Message> {
        let [min, max] = self.range().map(|bound| bound.map(show));
        Message::bounds(min, max, [Text::DateBetween, Text::DateFrom, Text::DateUntil])
    }

    fn moment(&self, text: &str) -> Option<Moment> {
        Moment::parse(text).filter(|moment| moment.has_time() == self.time)
    }
}

impl AskType for DateSpec {
    const FIELDS: Fields = &[("min", Shape::Text), ("max", Shape::Text), ("time", Shape::Flag)];

    fn read(spec: &Object) -> Self {
        let [min, max] = ["min", "max"].map(|key| {
            let node = spec.get(key)?;
            let bound = node.value.as_str().filter(|text| Moment::parse(text).is_some());
            if bound.is_none() {
                node.expected(&format!("{DAY}, or {DAY_AND_TIME}"));
            }
            bound.map(str::to_owned)
        });
        let date = Self { min, max, time: spec.flag("time").unwrap_or_default(), rules: Vec::new() };
        let [min, max] = date.range();
        check_order(
            spec,
            ["min", "max"],
            min.zip(max).map(|(min, max)| min.compare(&max)),
            Some(Ordering::Equal),
        );
        date
    }

    fn width(&self) -> Width {
        Width::Half
    }

    fn holds(&self, input: &Input) -> bool {
        matches!(input, Input::Text(_) | Input::Unreadable(_))
    }

    fn comparable(&self) -> Comparable {
        Comparable::Day
    }

    fn read_value(&self, value: &Node) -> Option<Input> {
        let text = value.value.as_str().unwrap_or_default();
        let Some(moment) = self.moment(text) else {
            value.expected(if self.time { DAY_AND_TIME } else { DAY });
            return None;
        };
        if self.time && !moment.is_rfc3339() {
            value.warn("a date-time should have seconds and an offset, as in \"2027-01-31T09:30:00+01:00\"");
        }
        Some(Input::Text(text.to_owned()))
    }

    fn value(&self, input: &Input, _: DecimalMark) -> Result<Value, Message> {
        let incomplete = if self.time { Text::DateTimeIncomplete } else { Text::DateIncomplete };
        let Input::Text(text) = input else {
            // Whole, and still not taken by the browser.
            return Err(self.moment(input.text()).map_or(incomplete, |_| Text::TimeSkipped).into());
        };
        let moment = self.moment(text).ok_or(incomplete)?;
        let [min, max] = self.range();
        if min.is_some_and(|min| moment.compare(&min).is_lt())
            || max.is_some_and(|max| moment.compare(&max).is_gt())
        {
            return Err(self.bounds(&|bound| bound.to_string()).unwrap_or_else(no_answer));
        }
        self.rules.iter().try_for_each(|rule| rule.check(text))?;
        Ok(text.as_str().into())
    }

    /// A date field takes "27" for the year 27.
    fn entered_value(&self, input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message> {
        let is_early = |moment: &Moment| moment.year() < 1000;
        match self.moment(input.text()).filter(is_early) {
            Some(moment) if !self.range().iter().flatten().any(is_early) => {
                Err(Text::DateShortYear.with("year", moment.year()))
            }
            _ => self.value(input, decimal_mark),
        }
    }

    fn hints(&self) -> Vec<String> {
        self.bounds(&|bound| bound.to_string()).iter().map(Message::to_string).collect()
    }

    fn value_shape(&self) -> &'static str {
        if self.time { r#"like "2027-01-31T09:30:00+01:00""# } else { r#"like "2027-01-31""# }
    }

    fn native_form(&self, _: bool) -> NativeForm {
        NativeForm::single(
            json!({ "type": "string", "format": if self.time { "date-time" } else { "date" } }),
        )
    }
}
