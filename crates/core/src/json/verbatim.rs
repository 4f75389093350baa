//! JSON as text, where a `Value` would round a number or respell it. The text must be valid JSON.

/// Strings, numbers, words and signs, without the space between them.
fn tokens(mut json: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        json = json.trim_start();
        let mut is_escaped = false;
        let mut closes = |byte: u8| {
            let closes = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        };
        let length = match json.bytes().next()? {
            b'"' => json.bytes().skip(1).position(&mut closes)? + 2,
            b'{' | b'}' | b'[' | b']' | b',' | b':' => 1,
            _ => json.find(|c: char| ",]}".contains(c) || c.is_whitespace()).unwrap_or(json.len()),
        };
        let token;
        (token, json) = json.split_at(length);
        Some(token)
    })
}

/// The key and the value of each member of an object, both as JSON on one line.
pub fn members(object: &str) -> Vec<(&str, String)> {
    let (mut members, mut depth) = (Vec::<(&str, String)>::new(), 0);
    let mut starts_member = true;
    for token in tokens(object) {
        depth -= i32::from(matches!(token, "}" | "]"));
        match (depth, token, members.last_mut()) {
            (0, ..) | (1, ":", _) => {}
            (1, ",", _) => starts_member = true,
            (_, _, Some((_, value))) if !starts_member => value.push_str(token),
            _ => {
                members.push((token, String::new()));
                starts_member = false;
            }
        }
        depth += i32::from(matches!(token, "{" | "["));
    }
    members
}

/// Each item of a list, as JSON on one line.
pub fn items(list: &str) -> Vec<String> {
    let (mut items, mut depth) = (vec![String::new()], 0);
    for token in tokens(list) {
        depth -= i32::from(matches!(token, "}" | "]"));
        match (depth, token, items.last_mut()) {
            (1, ",", _) => items.push(String::new()),
            (1.., _, Some(item)) => item.push_str(token),
            _ => {}
        }
        depth += i32::from(matches!(token, "{" | "["));
    }
    items.retain(|item| !item.is_empty());
    items
}

/// Whether a number in it is too long for a field to keep every digit.
pub fn has_long_number(json: &str) -> bool {
    tokens(json).any(|token| token.len() > 15 && !token.starts_with('"'))
}

/// Whether an object in it has a key twice. `parsed` is what it was read as, in which the last one counts.
pub fn repeats_a_key(json: &str, parsed: &serde_json::Value) -> bool {
    let count = |json: &str| tokens(json).filter(|token| *token == ":").count();
    json.contains(':') && count(json) != count(&parsed.to_string())
}

/// The value of one member of an object, on one line. Of two with that name, the last counts.
pub fn member(object: &str, name: &str) -> Option<String> {
    let is_it = |key: &str| super::parse(key).is_ok_and(|key| key == name);
    members(object.trim_start_matches('\u{feff}'))
        .into_iter()
        .rfind(|(key, _)| is_it(key))
        .map(|(_, value)| value)
}

/// Laid out as `{:#}` lays out a `Value`.
pub fn pretty(json: &str) -> String {
    let (mut text, mut depth, mut last) = (String::new(), 0_usize, "");
    for token in tokens(json) {
        let (has_opened, closes) = (matches!(last, "{" | "["), matches!(token, "}" | "]"));
        depth = (depth + usize::from(has_opened)).saturating_sub(closes.into());
        if last == "," || has_opened != closes {
            text.push('\n');
            text.extend(std::iter::repeat_n("  ", depth));
        } else if last == ":" {
            text.push(' ');
        }
        text += token;
        last = token;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const JSON: &str = r#" { "a\"\\" : [1, {}, [], {"b": "x, y: }"}], "": null,"n":-1.5 } "#;

    #[test]
    fn lays_out_as_serde_does_and_respells_nothing() {
        assert_eq!(pretty(JSON), format!("{:#}", serde_json::from_str::<serde_json::Value>(JSON).unwrap()));
        assert_eq!(pretty("[1.50,1E3]"), "[\n  1.50,\n  1E3\n]");
    }

    #[test]
    fn finds_the_items_of_the_outer_list_alone() {
        assert_eq!(items(r#"[ 1.50, [2, 3], {"a": "],"} ]"#), ["1.50", "[2,3]", r#"{"a":"],"}"#]);
        assert!(items("[]").is_empty());
    }

    #[test]
    fn finds_the_members_of_the_outer_object_alone() {
        let expected =
            [(r#""a\"\\""#, r#"[1,{},[],{"b":"x, y: }"}]"#), (r#""""#, "null"), (r#""n""#, "-1.5")];
        assert_eq!(members(JSON), expected.map(|(key, value)| (key, value.to_owned())));
    }
}
