//! Without a regex engine, a set that needs one is refused as it is read.

use crate::strings::{Message, Text};

/// No text passes a check that cannot be made.
pub(crate) fn check(pattern: &str, _text: &str) -> Result<(), Message> {
    Err(Text::TextPattern.with("pattern", pattern))
}

pub(crate) fn flaw(_: &str) -> Option<String> {
    Some("this build has no regex engine".to_owned())
}
