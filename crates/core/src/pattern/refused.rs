//! Without a regex engine, a set that needs one is refused as it is read.

use crate::json::Node;
use crate::strings::{Message, Text};

pub(crate) fn report_if_unenforceable(_pattern: &str, field: &Node) {
    field.error("this build cannot check it; turn on the feature \"patterns\"");
}

/// No text passes a check that cannot be made.
pub(crate) fn check(pattern: &str, _text: &str) -> Result<(), Message> {
    Err(Text::TextPattern.with("pattern", pattern))
}

pub(crate) fn flaw(_: &str) -> Option<String> {
    Some("this build has no regex engine".to_owned())
}
