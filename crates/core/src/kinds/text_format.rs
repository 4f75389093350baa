//! The formats that a text may have to be in.

use crate::calendar::{Moment, is_day};
use crate::json::keywords;
use crate::pattern;
use crate::strings::{Message, Text};

const EMAIL: &str = r"^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@([A-Za-z0-9]+(-+[A-Za-z0-9]+)*\.)+[A-Za-z0-9]+(-+[A-Za-z0-9]+)*$";
const URI: &str = r"^[A-Za-z][A-Za-z0-9+.-]*:(//\[[0-9A-Fa-f:.]+\]|[\w.~!$&'()*+,;=:@/-])([\w.~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})*(#([\w.~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})*)?$";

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
    #[doc(hidden)]
    pub fn example(self) -> &'static str {
        [
            "name@example.com",
            "https://example.com/page",
            "2027-01-31",
            "2027-01-31T09:30:00+01:00",
            r#"{"name": "value"}"#,
        ][self as usize]
    }

    /// The regular expression that checks it, if one does.
    pub(super) fn pattern(self) -> Option<&'static str> {
        match self {
            Self::Email => Some(EMAIL),
            Self::Uri => Some(URI),
            Self::Date | Self::DateTime | Self::Json => None,
        }
    }

    pub(crate) fn check(self, text: &str) -> Result<(), Message> {
        let is_right = match self {
            Self::Email => pattern::check(EMAIL, text).is_ok(),
            Self::Uri => pattern::check(URI, text).is_ok(),
            Self::Date => is_day(text),
            Self::DateTime => Moment::parse(text).is_some_and(|moment| moment.is_rfc3339()),
            Self::Json => {
                let fault = |error: serde_json::Error| {
                    Text::JsonInvalid.with("line", error.line()).with("column", error.column().max(1))
                };
                return serde_json::from_str::<serde_json::Value>(text).map(drop).map_err(fault);
            }
        };
        if is_right { Ok(()) } else { Err(Text::TextFormat.with("example", self.example())) }
    }
}
