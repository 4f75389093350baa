//! The formats that a text may have to be in.

use crate::json::keywords;
use crate::strings::{Message, Text};
use crate::values::date_time::{Moment, is_day};

keywords! {
    /// What a text must be.
    TextFormat {
        /// An email address.
        Email = "email",
        /// An absolute URI.
        Uri = "uri",
        /// `YYYY-MM-DD`.
        Date = "date",
        /// An RFC 3339 date-time.
        DateTime = "date-time",
        /// Any JSON value.
        Json = "json",
    }
}

impl TextFormat {
    /// A text of this format.
    pub fn example(self) -> &'static str {
        [
            "name@example.com",
            "https://example.com/page",
            "2027-01-31",
            "2027-01-31T09:30:00+01:00",
            r#"{"name": "value"}"#,
        ][self as usize]
    }

    /// Whether it takes a regex engine to check it.
    pub(crate) fn needs_regex(self) -> bool {
        matches!(self, Self::Email | Self::Uri)
    }

    /// How to correct a text that is not in this format.
    pub fn fault(self) -> Message {
        Text::TextFormat.with("example", self.example())
    }

    /// All of [`check_format`](crate::pattern::check_format) that needs no regex engine.
    pub(crate) fn check_without_regex(self, text: &str) -> Result<(), Message> {
        let is_right = match self {
            Self::Email | Self::Uri => true,
            Self::Date => is_day(text),
            Self::DateTime => Moment::parse(text).is_some_and(|moment| moment.is_rfc3339()),
            Self::Json => {
                let fault = |error: serde_json::Error| {
                    Text::JsonInvalid.with("line", error.line()).with("column", error.column().max(1))
                };
                return serde_json::from_str::<serde_json::Value>(text).map(drop).map_err(fault);
            }
        };
        if is_right { Ok(()) } else { Err(self.fault()) }
    }
}
