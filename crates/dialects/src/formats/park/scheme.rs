//! Reads one form such as `(harness/input :name "API key" :secret #t)`. Nothing is evaluated.

use serde_json::Value;

/// The same as an object with a `kind`. `None` if the text is anything else.
pub(super) fn read(text: &str) -> Option<Value> {
    let mut rest = text.trim().strip_prefix('(')?;
    let kind = word(&mut rest).strip_prefix("harness/")?;
    let mut body = Value::Null;
    loop {
        if rest.trim_start() == ")" {
            body["kind"] = kind.into();
            return Some(body);
        }
        let key = word(&mut rest).strip_prefix(':')?;
        body[key] = value(&mut rest)?;
    }
}

fn word<'a>(rest: &mut &'a str) -> &'a str {
    let text = rest.trim_start();
    let (word, after) =
        text.split_at(text.find(|c: char| c.is_whitespace() || "()\"".contains(c)).unwrap_or(text.len()));
    *rest = after;
    word
}

/// A value of another sort, which only an unknown key has, is passed over as null.
fn value(rest: &mut &str) -> Option<Value> {
    let mut depth = 0_usize;
    loop {
        *rest = rest.trim_start();
        let value = if let Some(after) = rest.strip_prefix('"') {
            string(after, rest)?.into()
        } else if let Some(after) = rest.strip_prefix('(').or(rest.strip_prefix("'(")) {
            (*rest, depth) = (after, depth + 1);
            continue;
        } else if let Some(after) = rest.strip_prefix(')') {
            (*rest, depth) = (after, depth.checked_sub(1)?);
            Value::Null
        } else {
            match word(rest) {
                "" => return None,
                "#t" | "#true" => true.into(),
                "#f" | "#false" => false.into(),
                word => word.strip_prefix('\'').into(),
            }
        };
        if depth == 0 {
            return Some(value);
        }
    }
}

fn string<'a>(text: &'a str, rest: &mut &'a str) -> Option<String> {
    let mut string = String::new();
    let mut characters = text.chars();
    loop {
        match characters.next()? {
            '"' => break,
            '\\' if characters.as_str().starts_with(['\\', '"']) => string.extend(characters.next()),
            c => string.push(c),
        }
    }
    *rest = characters.as_str();
    Some(string)
}
