//! From bytes to a JSON value, within the limits.

use std::borrow::Cow;

use serde_json::Value;

use crate::Report;
use crate::limits::{MAX_NESTING, MAX_REQUEST_BYTES};

/// Reads JSON in any encoding that [`decode`] knows.
pub fn parse_bytes(bytes: &[u8]) -> Result<Value, Report> {
    parse(&decode(bytes)?)
}

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark.
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Report> {
    check_size(bytes.len())?;
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, _) if encoding == encoding_rs::UTF_8 => {
            Err(not_utf8(&bytes[..encoding_rs::Encoding::utf8_valid_up_to(bytes)]))
        }
        _ => Err(Report::error("", "the text is neither UTF-8 nor UTF-16; save it as UTF-8")),
    }
}

/// Reads UTF-8. A browser decodes files itself, with `FileReader`.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Report> {
    decode_utf8(bytes).map(Cow::Borrowed)
}

/// Reads UTF-8 alone, within the limit of a request.
pub fn decode_utf8(bytes: &[u8]) -> Result<&str, Report> {
    check_size(bytes.len())?;
    str::from_utf8(bytes).map_err(|error| not_utf8(&bytes[..error.valid_up_to()]))
}

fn not_utf8(valid_start: &[u8]) -> Report {
    let line = 1 + valid_start.iter().filter(|&&byte| byte == b'\n').count();
    Report::error("", format!("line {line} is not UTF-8; save the file as UTF-8"))
}

/// Reads JSON text.
pub fn parse(text: &str) -> Result<Value, Report> {
    check_size(text.len())?;
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(Report::error("", "the input is empty; expected JSON"));
    }
    serde_json::from_str(text).map_err(|error| match error.to_string() {
        reason if reason.starts_with("recursion limit") => too_deep(),
        reason => Report::error("", format!("not valid JSON: {reason}")),
    })
}

/// Refuses a request of more bytes than the limit.
pub fn check_size(bytes: usize) -> Result<(), Report> {
    if bytes > MAX_REQUEST_BYTES { Err(too_large()) } else { Ok(()) }
}

/// Refuses a value that is nested deeper than the limit.
pub fn check_nesting(value: &Value) -> Result<(), Report> {
    fn fits(value: &Value, levels: usize) -> bool {
        match value {
            Value::Array(items) => levels > 0 && items.iter().all(|item| fits(item, levels - 1)),
            Value::Object(map) => levels > 0 && map.values().all(|item| fits(item, levels - 1)),
            _ => true,
        }
    }
    if fits(value, MAX_NESTING) { Ok(()) } else { Err(too_deep()) }
}

/// The error for a request of more bytes than the limit.
pub fn too_large() -> Report {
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
        let text = "{\r\n\"é\": \"😀\"}\r\n";
        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(parse_bytes(bytes), Ok(json!({ "é": "😀" })));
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
