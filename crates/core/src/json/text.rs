//! From bytes to a JSON value, within the limits.

use std::borrow::Cow;

use serde_json::Value;

use crate::Report;
use crate::limits::{MAX_NESTING, MAX_REQUEST_BYTES};

/// Reads JSON in any encoding that [`decode`] knows.
pub fn parse_bytes(bytes: &[u8]) -> Result<Value, Report> {
    parse(&decode(bytes)?)
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Report> {
    if bytes.len() > MAX_REQUEST_BYTES {
        return Err(too_large());
    }
    // JSON starts with an ASCII character, so a zero beside it gives UTF-16 away.
    match bytes {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => decode_utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => decode_utf16(bytes, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map(Cow::Borrowed).map_err(|error| {
            let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            Report::error("", format!("line {line} is not UTF-8; save the file as UTF-8"))
        }),
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'_, str>, Report> {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if odd_byte.is_empty() => Ok(text.into()),
        _ => Err(Report::error("", "the text is neither UTF-8 nor UTF-16; save it as UTF-8")),
    }
}

/// Reads JSON text.
pub fn parse(text: &str) -> Result<Value, Report> {
    if text.len() > MAX_REQUEST_BYTES {
        return Err(too_large());
    }
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Report::error("", "the input is empty; expected JSON"));
    }
    serde_json::from_str(text).map_err(|error| match error.to_string() {
        reason if reason.starts_with("recursion limit") => too_deep(),
        reason => Report::error("", format!("not valid JSON: {reason}")),
    })
}

pub(crate) fn check_nesting(value: &Value) -> Result<(), Report> {
    fn fits(value: &Value, levels: usize) -> bool {
        match value {
            Value::Array(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
            Value::Object(map) => levels > 0 && map.values().all(|item| fits(item, levels - 1)),
            _ => true,
        }
    }
    if fits(value, MAX_NESTING) { Ok(()) } else { Err(too_deep()) }
}

pub(crate) fn too_large() -> Report {
    let mebibytes = MAX_REQUEST_BYTES >> 20;
    Report::error("", format!("the input is over the limit of {mebibytes} MiB; send less at a time"))
}

fn too_deep() -> Report {
    Report::error("", format!("the nesting is over the limit of {MAX_NESTING} levels; flatten it"))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn reads_what_windows_tools_write() {
        for text in ["{\r\n\"é\": \"😀\"}\r\n", "\u{feff}{\"é\": \"😀\"}"] {
            let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), &little, &big] {
                assert_eq!(parse_bytes(bytes), Ok(json!({ "é": "😀" })));
            }
        }
    }

    #[test]
    fn says_where_the_text_breaks() {
        let error = |bytes: &[u8]| parse_bytes(bytes).unwrap_err().to_string();
        assert_eq!(error(b"{\n\"caf\xe9\": 1}"), "line 2 is not UTF-8; save the file as UTF-8");
        assert_eq!(error(b"{\n\"a\": 1,\n}"), "not valid JSON: trailing comma at line 3 column 1");
        assert_eq!(error(b" \n"), "the input is empty; expected JSON");
        assert!(error(b"\xff\xfe{\0}").contains("neither UTF-8 nor UTF-16"));
        assert!(error(&b"[".repeat(100_000)).contains("limit of 64 levels"));
    }
}
