//! The rules of an `ask_text` that take a regex engine.

use std::sync::Arc;

use super::{Patterns, address, regex};
use crate::conversion::TextRule;
use crate::json::{Object, quote};
use crate::kinds::{TextFormat, TextSpec};
use crate::strings::Message;

const EMAIL: &str = r"^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@([A-Za-z0-9]+(-+[A-Za-z0-9]+)*\.)+[A-Za-z0-9]+(-+[A-Za-z0-9]+)*$";
const URI: &str = r"^[A-Za-z][A-Za-z0-9+.-]*:(//\[[0-9A-Fa-f:.]+\]|[\w.~!$&'()*+,;=:@/-])([\w.~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})*(#([\w.~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})*)?$";

/// Checks that a text is in a format. The error says how to correct it.
pub fn check_format(format: TextFormat, text: &str) -> Result<(), Message> {
    let pattern = match format {
        TextFormat::Email => EMAIL,
        TextFormat::Uri => URI,
        TextFormat::Date | TextFormat::DateTime | TextFormat::Json => {
            return format.check_without_regex(text);
        }
    };
    regex::check(pattern, text).map_err(|_| format.fault())
}

#[derive(Debug)]
struct InFormat(TextFormat);

impl TextRule for InFormat {
    fn check(&self, text: &str) -> Result<(), Message> {
        check_format(self.0, text)
    }
}

/// Gives a text the rules of its `format` and its `pattern`. Returns the pattern if that cannot be checked.
pub(crate) fn add_rules(text: &mut TextSpec, ask: &Object) -> Vec<String> {
    // First, as a format can say what it wants and a pattern cannot.
    if let Some(format) = text.format.filter(|format| format.needs_regex()) {
        text.rules.push(Arc::new(InFormat(format)));
        text.encode = Some(if format == TextFormat::Email { address::email } else { address::uri });
    }
    let Some(pattern) = &text.pattern else { return Vec::new() };
    match Patterns::new([pattern.as_str()].into_iter()) {
        Ok(patterns) => {
            text.rules.push(Arc::new(patterns));
            Vec::new()
        }
        Err(reason) => {
            // One that stands in the wrong place has had its warning.
            let written = ask.object("spec").and_then(|spec| spec.get("pattern"));
            written.iter().for_each(|field| field.warn(&format!("askpanel cannot check this: {reason}")));
            vec![format!("pattern {}", quote(pattern))]
        }
    }
}
