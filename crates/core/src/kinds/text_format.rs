//! The formats of a string in an MCP form.

use crate::calendar::Moment;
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
    }
}

impl TextFormat {
    /// A text of this format.
    #[doc(hidden)]
    pub fn example(self) -> &'static str {
        ["name@example.com", "https://example.com/page", "2027-01-31", "2027-01-31T09:30:00+01:00"]
            [self as usize]
    }

    /// The regular expression that checks it, if one does.
    pub(super) fn pattern(self) -> Option<&'static str> {
        match self {
            Self::Email => Some(EMAIL),
            Self::Uri => Some(URI),
            Self::Date | Self::DateTime => None,
        }
    }

    pub(super) fn check(self, text: &str) -> Result<(), Message> {
        let is_right = match self {
            Self::Email => pattern::check(EMAIL, text).is_ok(),
            Self::Uri => pattern::check(URI, text).is_ok(),
            Self::Date => Moment::parse(text).is_some_and(|moment| !moment.has_time()),
            Self::DateTime => Moment::parse(text).is_some_and(|moment| moment.is_rfc3339()),
        };
        if is_right { Ok(()) } else { Err(Text::TextFormat.with("example", self.example())) }
    }
}
