//! What askpanel's extension passes on from pi: a call of `ask_user_question`, or `{event, …}`.

use askpanel_core::round::{OwnDialog, RowKind};
use askpanel_dialects::{Dialect, Request};
use askpanel_system::Failure;
use serde_json::{Value, json};

use super::permission::{Call, Decision, Subject, change_to, correction_note};
use super::session::Session;
use super::text;

pub(super) fn answer(event: Value, session: &Session) -> Result<Value, Failure> {
    match text(&event["event"]) {
        "tool_call" => permission(&event, session),
        "turn.ended" => session.begin_pause(&event, RowKind::TurnEnded, &event["words"]),
        "turn.began" => Ok(session.end_pause(&event)),
        _ => match Request::from_field(event, Dialect::Pi) {
            Err(report) => Ok(Dialect::Pi.refusal(&report).unwrap_or_default()),
            request => session.reply_to(request),
        },
    }
}

fn permission(event: &Value, session: &Session) -> Result<Value, Failure> {
    if event["hasDialog"] == true {
        session.watch_own_dialog(|| OwnDialog::Showing);
    }
    let (tool, input) = (text(&event["toolName"]), &event["input"]);
    // pi takes such a path for another than it seems to be, so a diff could be of the wrong file.
    let path = text(&input["path"]);
    let is_rewritten = path.starts_with(['~', '@'])
        || path.starts_with("file:")
        || path.contains(|c: char| c.is_whitespace() && c != ' ');
    let subject = match tool {
        "bash" => Subject::Command,
        _ if is_rewritten => Subject::Call,
        "write" => change_to(&input["path"], session, |_| input["content"].as_str().map(str::to_owned)),
        "edit" => change_to(&input["path"], session, |before| edited(before, &input["edits"])),
        _ => Subject::Call,
    };
    Ok(match (Call { tool, input, subject, is_editable: true, grants: Vec::new() }).ask(session)? {
        Decision::Allow { corrected: Some(input), .. } => {
            json!({ "note": correction_note(tool, &input), "input": input })
        }
        Decision::Allow { .. } => json!({}),
        Decision::Deny(reason) => json!({ "reason": reason }),
    })
}

/// Each edit names a text that the file has once before any of them.
fn edited(before: &str, edits: &Value) -> Option<String> {
    let place = |edit: &'_ Value| {
        let old = edit["oldText"].as_str().filter(|old| before.matches(old).count() == 1)?;
        Some((before.find(old)?, old.len(), edit["newText"].as_str()?.to_owned()))
    };
    let mut places: Vec<_> = edits.as_array()?.iter().map(place).collect::<Option<_>>()?;
    places.sort();
    let (mut after, mut done) = (String::new(), 0);
    for (start, length, new) in places {
        after += before.get(done..start)?;
        after += &new;
        done = start + length;
    }
    Some(after + &before[done..])
}
