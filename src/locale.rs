//! The person's language and conventions.

use askpanel_core::internal::{DecimalMark, Message, Moment, Strings};
use leptos::prelude::*;

use crate::browser::intl;

#[derive(Clone, Copy)]
pub(crate) struct Locale(StoredValue<Conventions>);

struct Conventions {
    strings: Strings,
    decimal_mark: DecimalMark,
}

impl Locale {
    pub(crate) fn of_browser() -> Self {
        let decimal_mark = if intl::has_decimal_comma() { DecimalMark::Comma } else { DecimalMark::Point };
        Self(StoredValue::new(Conventions { strings: Strings, decimal_mark }))
    }

    pub(crate) fn say(self, message: impl Into<Message>) -> String {
        self.format(&message.into())
    }

    fn format(self, message: &Message) -> String {
        self.0.try_with_value(|locale| locale.strings.format(message)).unwrap_or_default()
    }

    pub(crate) fn decimal_mark(self) -> DecimalMark {
        self.0.try_with_value(|locale| locale.decimal_mark).unwrap_or_default()
    }

    /// A number with its unit: "20%", but "20 GB".
    pub(crate) fn quantity(self, number: f64, unit: Option<&str>) -> String {
        let unit = unit.unwrap_or_default();
        let gap = if unit.starts_with(|c: char| !"%°×".contains(c)) { " " } else { "" };
        format!("{}{gap}{unit}", self.decimal_mark().write(number))
    }

    pub(crate) fn date(self, moment: Moment) -> String {
        intl::format_date(&moment.to_string(), moment.has_time())
    }
}
