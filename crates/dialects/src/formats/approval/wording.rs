//! A daemon's verdict and grants, in a person's words. What is not known here is shown as it came.

use askpanel_core::json::as_text;
use serde_json::Value;

use crate::build::non_blank;

const UNITS: [(&str, u64); 5] =
    [("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000), ("second", 1000), ("millisecond", 1)];

fn texts(list: &Value) -> Vec<String> {
    list.as_array().into_iter().flatten().map(as_text).collect()
}

pub(super) fn verdict(verdict: &Value) -> Option<String> {
    let tier = non_blank(verdict).or(non_blank(&verdict["tier"]))?;
    let meaning = if tier == "soft-deny" { ", so it is denied unless you allow it" } else { "" };
    let mut words = format!("The daemon's verdict is {tier}{meaning}.");
    let classes = texts(&verdict["classes"]);
    if !classes.is_empty() {
        words += &format!(" Kind of risk: {}.", classes.join(", "));
    }
    Some(words)
}

/// What a grant covers.
pub(super) fn subject(subject: &Value) -> String {
    let part = |key: &str| non_blank(&subject[key]);
    let known = || {
        Some(match part("kind")? {
            "command" => {
                let words =
                    [vec![part("argv0")?.to_owned()], texts(&subject["spine"]), texts(&subject["args"])];
                format!("Running {}", words.concat().join(" "))
            }
            "path" => {
                let access = match part("cluster")? {
                    "read" => "Reading",
                    "write" => "Writing",
                    _ => return None,
                };
                let depth = if part("depth") == Some("exact") { "" } else { " and everything under it" };
                format!("{access} {}{depth}", part("path")?)
            }
            "mcp" => {
                let tool = part("tool").map_or("Every tool".to_owned(), |tool| format!("The tool {tool}"));
                let account = part("account").map(|account| format!(", as {account}")).unwrap_or_default();
                format!("{tool} of the MCP server {}{account}", part("server")?)
            }
            "tool" => format!("Every use of the tool {}", part("name")?),
            "class" => format!("Everything of the kind {}", part("class")?),
            _ => return None,
        })
    };
    known().unwrap_or_else(|| as_text(subject))
}

/// Where a grant holds, and for how long.
pub(super) fn reach(offer: &Value) -> String {
    let place = match offer["scope"].as_str() {
        Some("session") => "in this session".to_owned(),
        Some("project") => "in this project".to_owned(),
        Some("bot") => "for this bot".to_owned(),
        Some("global") => "everywhere".to_owned(),
        _ => format!("in the scope {}", as_text(&offer["scope"])),
    };
    let time = match &offer["defaultTtlMs"] {
        Value::Null if offer["scope"] == "session" => "until it ends".to_owned(),
        Value::Null => "with no end date given".to_owned(),
        ttl => format!("for {}", ttl.as_u64().map_or_else(|| format!("{} ms", as_text(ttl)), duration)),
    };
    format!("{place}, {time}")
}

/// In the largest unit that needs no rounding.
fn duration(milliseconds: u64) -> String {
    let (unit, length) =
        UNITS.into_iter().find(|(_, length)| milliseconds.is_multiple_of(*length)).unwrap_or(UNITS[4]);
    let count = milliseconds / length;
    format!("{count} {unit}{}", if count == 1 { "" } else { "s" })
}
