//! Reviews an `Edit` or a `Write` of one file.

use std::fs;

use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_core::strings::{Message, Text};
use askpanel_dialects::{Dialect, Request};
use askpanel_diff::{hunks_between, unified_diff};
use askpanel_reviews::remarks_in;
use askpanel_system::Failure;
use serde_json::{Value, json};

use super::verdict::Verdict;
use crate::hook::permission::name_of;
use crate::hook::session::{Session, Topic};
use crate::hook::text_file::read_text;

/// Half of a request's limit is left free for the person's edits.
const MAX_REVIEW_BYTES: usize = MAX_REQUEST_BYTES / 2;

pub(super) fn review(tool: &str, input: &Value, session: &Session) -> Result<Verdict, Failure> {
    let path = session.folder.join(input["file_path"].as_str().unwrap_or_default());
    let found = read_text(&path)?;
    let before = found.as_deref().unwrap_or_default();
    let proposed_text = proposed_text(tool, input, before).filter(|proposed_text| proposed_text != before);
    let proposed_text = proposed_text
        .ok_or_else(|| Failure::Other(format!("this {tool} does not fit the file, or changes nothing")))?;

    let (hunks, name) = (hunks_between(before, &proposed_text), name_of(&path, session));
    let listed: Value = hunks.iter().map(|(_, hunk)| json!({ "id": hunk.id, "header": hunk.header, "before": hunk.before, "after": hunk.after })).collect();
    let room = MAX_REVIEW_BYTES.checked_sub(listed.to_string().len());
    let room =
        room.ok_or_else(|| Failure::Other(format!("the change to {name} is over the limit of 8 MiB")))?;
    let mut file =
        json!({ "path": name, "note": if found.is_none() { "new file" } else { "" }, "hunks": listed });
    if let Some(source) = Some(Value::from(before)).filter(|source| source.to_string().len() <= room) {
        file["source"] = source;
    }
    let prompt = Message::from(Text::PatchQuestion).to_string();
    let ask = json!({ "id": "patch", "type": "ask_code_diff", "prompt": prompt, "spec": { "editable": true, "files": [file] } });
    let (request, answers) = session.ask_about(
        Topic::Edit,
        Request::from_field(json!({ "specVersion": "0.1.0", "asks": [ask] }), Dialect::AskSet),
    )?;

    let answer = answers.first().map(|answer| answer.as_value().clone()).unwrap_or_default();
    let mut allowed = before.to_owned();
    for (bytes, hunk) in hunks.iter().rev().filter(|(_, hunk)| {
        answer["value"]["accepted"].as_array().is_some_and(|ids| ids.iter().any(|id| *id == hunk.id))
    }) {
        allowed
            .replace_range(bytes.clone(), answer["meta"]["edits"][&hunk.id].as_str().unwrap_or(&hunk.after));
    }
    let with_remarks = |note_for_model: String| {
        [note_for_model]
            .into_iter()
            .chain(remarks_in(&request, &answers))
            .collect::<Vec<_>>()
            .join("\n")
            .trim_start()
            .to_owned()
    };
    let changes = unified_diff(hunks_between(before, &allowed));
    let is_accepted = !answer["value"]["accepted"][0].is_null();
    Ok(if is_accepted && found.as_ref() == Some(&allowed) {
        Verdict::Deny(with_remarks(format!("The person edited this change away, and {name} is as it was.")))
    } else if !is_accepted {
        Verdict::Deny(with_remarks(format!("The person rejected this change, and {name} is as it was.")))
    } else if read_text(&path).ok() != Some(found.clone()) {
        session.mark_not_applied(format!(
            "{name} changed during your review, so nothing was written. The model has been told to read it, and to ask again."
        ));
        Verdict::Deny(with_remarks(format!(
            "{name} changed during the review, so nothing was written. Read it again. The person would allow:\n{changes}"
        )))
    } else if tool == "Edit" && found.is_none() && allowed.is_empty() {
        // The Edit tool refuses a call that changes no text, so the hook creates the empty file itself.
        fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| fs::File::create_new(&path))
            .map_err(Failure::io(format!("create {name}")))?;
        Verdict::Deny(with_remarks(format!("The person cleared the text. {name} now exists, and is empty.")))
    } else if allowed == proposed_text {
        // When deleting, the tool may also remove the next line feed, which the person has not seen.
        let input = if input["new_string"] == "" {
            input_to_write(tool, input, before, allowed)
        } else {
            input.clone()
        };
        Verdict::Allow { input, note_for_model: with_remarks(String::new()) }
    } else {
        let changes = if changes.is_empty() { "It is created, and empty.".to_owned() } else { changes };
        let note_for_model = format!(
            "The person changed or rejected part of this call. In place of your version, exactly this is the change to {name}:\n{changes}"
        );
        Verdict::Allow {
            input: input_to_write(tool, input, before, allowed),
            note_for_model: with_remarks(note_for_model),
        }
    })
}

/// Returns the file's text after the call, or `None` if the call does not fit the file.
pub(super) fn proposed_text(tool: &str, input: &Value, before: &str) -> Option<String> {
    if tool == "Write" {
        return input["content"].as_str().map(str::to_owned);
    }
    // The agent reads and writes a file of CRLF as if it had line feeds.
    let needs_returns = before.contains("\r\n")
        && !input["old_string"].as_str().is_some_and(|old| old.contains('\n') && before.contains(old));
    let as_in_file = |key: &str| {
        input[key].as_str().map(|text| {
            if needs_returns { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text.to_owned() }
        })
    };
    let (old, new) = (as_in_file("old_string")?, as_in_file("new_string")?);
    match before.matches(&old).count() {
        _ if old.is_empty() => before.is_empty().then_some(new),
        count => {
            (count == 1 || (count > 1 && input["replace_all"] == true)).then(|| before.replace(&old, &new))
        }
    }
}

/// Returns the tool input that makes the file's text exactly `allowed`.
fn input_to_write(tool: &str, input: &Value, before: &str, allowed: String) -> Value {
    let mut input = input.clone();
    if tool == "Write" {
        input["content"] = allowed.into();
    } else {
        // The whole file is replaced, because no smaller text is sure to match exactly once.
        let as_read = |text: &str| Value::from(text.replace("\r\n", "\n"));
        (input["old_string"], input["new_string"], input["replace_all"]) =
            (as_read(before), as_read(&allowed), false.into());
    }
    input
}
