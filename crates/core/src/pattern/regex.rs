//! A text's `pattern`: written for JavaScript, as in JSON Schema, and matched in linear time.
//!
//! It is compiled anew for each check, so that a large set holds no automata.

use regex_lite::{Regex, RegexBuilder};

use super::properties;
use crate::strings::{Message, Text};

const MAX_AUTOMATON_BYTES: usize = 256 << 10;
/// Matching costs up to the text's length times the automaton's size. This keeps it to a second or two.
const MAX_WORK: u64 = 1 << 32;

/// What `\s` and `\S` stand for in JavaScript.
const SPACES: &str = r"\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";
const NO_SPACES: &str = r"\x00-\x08\x0e-\x1f!-\x9f\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\ufefe\uff00-\x{10ffff}";

/// Why a pattern cannot be enforced, if it cannot.
pub(super) fn flaw(pattern: &str) -> Option<String> {
    compile(pattern, "", MAX_AUTOMATON_BYTES).err().map(|error| error.to_string())
}

pub(super) fn check(pattern: &str, text: &str) -> Result<(), Message> {
    let affordable = (MAX_WORK / (text.len() as u64 + 1)).min(MAX_AUTOMATON_BYTES as u64);
    match compile(pattern, text, affordable as usize) {
        Ok(regex) if regex.is_match(text) => Ok(()),
        Ok(_) => Err(Text::TextPattern.with("pattern", pattern)),
        Err(_) => Err(Text::TextTooLongToMatch.into()),
    }
}

/// The result holds for this text alone.
fn compile(pattern: &str, text: &str, size_limit: usize) -> Result<Regex, regex_lite::Error> {
    RegexBuilder::new(&translated(pattern, text)).size_limit(size_limit).build()
}

/// Rewrites what means one thing to JavaScript, and another or nothing to the regex engine.
fn translated(pattern: &str, text: &str) -> String {
    let is_class_escape =
        |text: &str| matches!(text.as_bytes(), [b'\\', letter, ..] if b"dDpPsSwW".contains(letter));
    let mut rewritten = String::new();
    let (mut in_class, mut previous) = (false, "");
    let mut rest = pattern;
    while !rest.is_empty() {
        let length = rest.chars().take(if rest.starts_with('\\') { 2 } else { 1 }).map(char::len_utf8).sum();
        let token;
        (token, rest) = rest.split_at(length);
        let members = match token {
            r"\s" => Some(SPACES.to_owned()),
            r"\S" => Some(NO_SPACES.to_owned()),
            r"\p" | r"\P" => {
                rest.strip_prefix('{').and_then(|rest| rest.split_once('}')).and_then(|(name, after)| {
                    properties::class_for(name, token == r"\p", text).inspect(|_| rest = after)
                })
            }
            _ => None,
        };
        match token {
            _ if members.is_some() => {
                let (open, close) = if in_class { ("", "") } else { ("[", "]") };
                rewritten.extend([open, &members.unwrap_or_default(), close]);
            }
            "." if !in_class => rewritten += r"[^\n\r\u2028\u2029]",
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
            (r"^\p{L}+$", "Łódź東京", "abc1"),
            (r"^[\p{Lu}\d-]\P{N}*$", "Éa b", "éa"),
            (r"^[^\p{Script=Greek}]+$", "abc", "aβc"),
            (r"^\S+$", "a\u{200b}b", "a\u{a0}b"),
            (r"^a\s.$", "a\u{3000}b", "a \r"),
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
