//! Refuses a list that is too long before any work goes into mending it.

use askpanel_core::Report;
use askpanel_core::kinds::Kind;
use askpanel_core::limits::{MAX_ASKS, MAX_CHOICES, MAX_HUNKS, MAX_ROWS};
use serde::de::IgnoredAny;
use serde_json::Value;

/// The limit of a list, by its key.
pub(super) fn most_under(key: &str) -> Option<usize> {
    match key {
        "asks" | "questions" => Some(MAX_ASKS),
        "options" | "choices" | "items" | "palette" => Some(MAX_CHOICES),
        "files" | "hunks" => Some(MAX_HUNKS),
        "rows" => Some(MAX_ROWS),
        _ => None,
    }
}

fn check(parent: &str, key: &str, count: usize) -> Result<(), Report> {
    let things = if key == "palette" { "colours" } else { key };
    match most_under(key).filter(|most| count > *most) {
        Some(most) => Err(Report::error(
            &format!("{parent}/{key}"),
            format!("{count} {things} are over the limit of {most}; split them up"),
        )),
        None => Ok(()),
    }
}

fn length(list: &Value) -> usize {
    list.as_array().map_or(0, Vec::len)
}

/// For a set or a questionnaire as it was sent. `key` is that of its list.
pub(crate) fn check_lists(request: &Value, key: &str) -> Result<(), Report> {
    let list = request.get(key).unwrap_or(request);
    check("", key, length(list))?;
    for (at, ask) in list.as_array().map_or(std::slice::from_ref(list), Vec::as_slice).iter().enumerate() {
        if key == "questions" {
            check(&format!("/{key}/{at}"), "options", length(ask.get("options").unwrap_or(&ask["choices"])))?;
            continue;
        }
        let kind = format!("ask_{}", ask["type"].as_str().unwrap_or_default().trim_start_matches("ask_"));
        for (field, _) in Kind::fields_of(&kind).unwrap_or_default() {
            check(
                &format!("/{key}/{at}/spec"),
                field,
                length(ask["spec"].get(field).unwrap_or(&ask[field])),
            )?;
        }
    }
    Ok(())
}

/// Counts the asks in a large text, which takes none of the memory that parsing it would.
pub(crate) fn check_text(text: &str) -> Result<(), Report> {
    const LARGE: usize = 4 << 20;
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Lists {
        asks: Vec<IgnoredAny>,
        questions: Vec<IgnoredAny>,
    }
    let lists: Lists = Some(text)
        .filter(|text| text.len() > LARGE && text.trim_start().starts_with('{'))
        .and_then(|text| serde_json::from_str(text).ok())
        .unwrap_or_default();
    check("", "asks", lists.asks.len()).and(check("", "questions", lists.questions.len()))
}
