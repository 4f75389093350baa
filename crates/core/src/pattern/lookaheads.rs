//! Several patterns that a text must all match, each of which may start with look-aheads.

use super::regex;
use crate::conversion::TextRule;
use crate::strings::{Message, Text};

/// Patterns that a text must all match.
///
/// The regex engine has no look-around. One that looks ahead from the start becomes a pattern of its own.
#[derive(Clone, Debug, Default)]
pub struct Patterns(Vec<Part>);

#[derive(Clone, Debug)]
struct Part {
    pattern: String,
    must_match: bool,
    /// The pattern that it is a part of, as it was written.
    whole: String,
}

impl Patterns {
    /// Fails with the reason if one cannot be enforced.
    pub fn new<'a>(patterns: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut parts = Vec::new();
        for whole in patterns {
            let (lookaheads, rest) = split(whole);
            for (pattern, must_match) in lookaheads.into_iter().chain([(rest, true)]) {
                regex::flaw(&pattern).map_or(Ok(()), Err)?;
                parts.push(Part { pattern, must_match, whole: whole.to_owned() });
            }
        }
        Ok(Self(parts))
    }

    /// `None` if it cannot be enforced.
    pub fn of(pattern: &str) -> Option<Self> {
        Self::new([pattern].into_iter()).ok()
    }

    /// A pattern without the look-aheads at its start, for those who cannot read them.
    pub fn without_lookaheads(pattern: &str) -> String {
        split(pattern).1
    }
}

impl TextRule for Patterns {
    fn check(&self, text: &str) -> Result<(), Message> {
        self.0.iter().try_for_each(|Part { pattern, must_match, whole }| match regex::check(pattern, text) {
            Err(fault) if fault.text != Text::TextPattern => Err(fault),
            outcome if outcome.is_ok() == *must_match => Ok(()),
            _ => Err(Text::TextPattern.with("pattern", whole)),
        })
    }
}

/// The look-aheads at the start of a pattern, each with whether it must match, and the pattern without them.
fn split(pattern: &str) -> (Vec<(String, bool)>, String) {
    let Some(mut rest) = pattern.strip_prefix('^') else { return (Vec::new(), pattern.to_owned()) };
    let mut lookaheads = Vec::new();
    while let Some(end) = group_end(rest).filter(|_| rest.starts_with("(?=") || rest.starts_with("(?!")) {
        lookaheads.push((format!("^(?:{})", &rest["(?=".len()..end]), rest.starts_with("(?=")));
        rest = &rest[end + 1..];
    }
    (lookaheads, format!("^{rest}"))
}

/// Where the group that a pattern starts with is closed.
fn group_end(pattern: &str) -> Option<usize> {
    let (mut depth, mut in_class, mut bytes) = (0, false, pattern.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'[' | b']' => in_class = byte == b'[',
            b'(' if !in_class => depth += 1,
            b')' if !in_class && depth == 1 => return Some(at),
            b')' if !in_class => depth -= 1,
            _ => {}
        }
    }
    None
}
