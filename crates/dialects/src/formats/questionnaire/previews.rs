//! An option's preview, which some versions of Claude Code call `markdown`.

use serde_json::Value;

use crate::build::{fenced, non_blank};

fn option<'a>(question: &'a Value, label: &str) -> Option<&'a Value> {
    question["options"].as_array()?.iter().find(|option| option["label"] == label)
}

pub(super) fn as_written<'a>(question: &'a Value, label: &str) -> Option<&'a str> {
    let option = option(question, label)?;
    non_blank(&option["preview"]).or(non_blank(&option["markdown"]))
}

/// The converted set with its texts marked as Markdown, and with the previews of the other name.
pub(super) fn add_details(request: &Value, mut set: Value) -> Value {
    set["meta"]["markdown"] = true.into();
    for (ask, at) in set["asks"].as_array_mut().into_iter().flatten().zip(0..) {
        let written = request["questions"][at]["options"].as_array().into_iter().flatten();
        let Some(shown) = ask.pointer_mut("/spec/options").and_then(Value::as_array_mut) else { continue };
        for (label, text) in
            written.filter_map(|option| Some((&option["label"], non_blank(&option["markdown"])?)))
        {
            if let Some(option) =
                shown.iter_mut().find(|option| option["id"] == *label && option["preview"].is_null())
            {
                // It is written for a monospaced box, and is mostly a drawing.
                option["preview"] = if text.contains("```") { text.into() } else { fenced(text).into() };
            }
        }
    }
    set
}
