//! JSON that came in a Markdown fence, or inside a string.

use askpanel_core::Report;
use askpanel_core::json::{self, Log};
use serde_json::Value;

use super::fields::log_repair;

/// Reads JSON text, also from inside a Markdown fence.
pub(crate) fn parse(text: &str, path: &str, log: &Log) -> Result<Value, Report> {
    let fenced = text
        .trim_start_matches('\u{feff}')
        .trim()
        .strip_prefix("```")
        .and_then(|rest| rest.strip_suffix("```"));
    let Some(fenced) = fenced else { return json::parse(text) };
    let value = json::parse(
        fenced.trim_start_matches(|c: char| c == '`' || c.is_ascii_alphanumeric()).trim_end_matches('`'),
    )?;
    log_repair(log, path, "took the JSON out of its Markdown fence");
    Ok(value)
}

/// Parses a string that holds an object or a list, where one of those belongs.
pub(crate) fn unquote(value: &mut Value, path: &str, log: &Log) {
    let Value::String(text) = value else { return };
    if let Some(inner) = parse(text, path, log).ok().filter(|inner| inner.is_object() || inner.is_array()) {
        *value = inner;
        log_repair(log, path, "parsed the JSON in this string; send it unquoted");
    }
}
