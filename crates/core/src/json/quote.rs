//! Showing someone else's text inside our own.

use std::fmt::Write;

use serde_json::Value;

/// Replaces what could drive a terminal or reorder a line with `\uXXXX`. JSON stays the same JSON.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if reorders || (c.is_control() && c != '\n') {
            let _ = write!(safe, "\\u{:04x}", c as u32);
        } else {
            safe.push(c);
        }
    }
    safe
}

/// The text as a JSON string, shortened if it is long.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown = match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    printable(&Value::String(shown).to_string())
}

/// The first few texts, quoted, and how many more there are.
pub fn quote_some(texts: &[&str]) -> String {
    const MOST: usize = 10;
    let shown: Vec<String> = texts.iter().take(MOST).map(|text| quote(text)).collect();
    match texts.len() - shown.len() {
        0 => shown.join(", "),
        rest => format!("{} and {rest} more", shown.join(", ")),
    }
}

pub(crate) fn describe(value: &Value) -> String {
    match value {
        Value::Null | Value::Bool(_) => value.to_string(),
        Value::Number(number) => format!("the number {number}"),
        Value::String(text) => format!("the string {}", quote(text)),
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "an object".to_owned(),
    }
}

/// The JSON Pointer to a field.
pub fn pointer(parent: &str, key: &str) -> String {
    format!("{parent}/{}", printable(key).replace('~', "~0").replace('/', "~1"))
}
