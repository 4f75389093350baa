//! A text's `pattern`: written for JavaScript, as in JSON Schema, and matched in linear time.
//!
//! It is compiled anew for each check, so that a large set holds no automata.

use regex_lite::{Regex, RegexBuilder};

use crate::json::Node;
use crate::strings::{Message, Text};

const MAX_AUTOMATON_BYTES: usize = 256 << 10;
/// Matching costs up to the text's length times the automaton's size. This keeps it to a second or two.
const MAX_WORK: u64 = 1 << 32;

/// Warns at `field` of a pattern that cannot be enforced.
pub(crate) fn report_if_unenforceable(pattern: &str, field: &Node) {
    if let Some(reason) = flaw(pattern) {
        field.warn(&format!("not enforced: {reason}"));
    }
}

/// Why a pattern cannot be enforced, if it cannot.
pub(crate) fn flaw(pattern: &str) -> Option<String> {
    compile(pattern, MAX_AUTOMATON_BYTES).err().map(|error| error.to_string())
}

pub(crate) fn check(pattern: &str, text: &str) -> Result<(), Message> {
    let affordable = (MAX_WORK / (text.len() as u64 + 1)).min(MAX_AUTOMATON_BYTES as u64);
    match compile(pattern, affordable as usize) {
        Ok(regex) if regex.is_match(text) => Ok(()),
        Ok(_) => Err(Text::TextPattern.with("pattern", pattern)),
        Err(_) if flaw(pattern).is_some() => Ok(()),
        Err(_) => Err(Text::TextTooLongToMatch.into()),
    }
}

fn compile(pattern: &str, size_limit: usize) -> Result<Regex, regex_lite::Error> {
    RegexBuilder::new(&escape_literals(pattern)).size_limit(size_limit).build()
}

/// Rewrites what is a plain character to JavaScript, but syntax to the `regex` family.
fn escape_literals(pattern: &str) -> String {
    let is_class_escape =
        |text: &str| matches!(text.as_bytes(), [b'\\', letter, ..] if b"dDsSwW".contains(letter));
    let mut rewritten = String::new();
    let (mut in_class, mut previous) = (false, "");
    let mut rest = pattern;
    while !rest.is_empty() {
        let length = rest.chars().take(if rest.starts_with('\\') { 2 } else { 1 }).map(char::len_utf8).sum();
        let token;
        (token, rest) = rest.split_at(length);
        match token {
            r"\<" | r"\>" => rewritten += &token[1..],
            "[" | "&" | "~" if in_class => rewritten.extend(["\\", token]),
            "-" if in_class && (is_class_escape(previous) || is_class_escape(rest)) => rewritten += r"\-",
            _ => rewritten += token,
        }
        in_class = token == "[" || (in_class && token != "]");
        previous = token;
    }
    rewritten
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_patterns_as_javascript_does() {
        for (pattern, matching, other) in [
            (r"^[\w-.]+$", "a-b.c", "!!"),
            (r"^[.-\d]+$", "-1.5", "/"),
            (r"^[^[\]]+$", "plain", "a[0]"),
            (r"^[a&&b~~]+$", "a&~", "c"),
            (r"^\<b\>$", "<b>", "b"),
            (r"^.{1,1000}$", "é", &"x".repeat(1001)),
        ] {
            assert_eq!(check(pattern, matching), Ok(()), "{pattern}");
            assert_eq!(check(pattern, other), Err(Text::TextPattern.with("pattern", pattern)));
        }
    }

    #[test]
    fn refuses_a_match_that_would_stall() {
        let long = "a".repeat(1 << 20);
        assert_eq!(check("(.*a){200}b", &long), Err(Text::TextTooLongToMatch.into()));
        assert_eq!(check(r"^\S", &long), Ok(()));
    }
}
