//! What askpanel's plugin passes on from opencode: `{event, …}`, with the properties of opencode's own event.

use std::path::{Path, PathBuf};

use askpanel_core::round::{OwnDialog, RowKind};
use askpanel_dialects::{Dialect, Request};
use askpanel_system::{Failure, input};
use serde_json::{Value, json};

use super::permission::{Call, Decision, Subject, name_of};
use super::session::Session;
use super::{late_answers, no_panel, plan, text};

pub(super) fn answer(event: Value, session: &Session) -> Result<Value, Failure> {
    session.watch_own_dialog(|| OwnDialog::Showing);
    // The plugin of the first release names no event.
    match event["event"].as_str().unwrap_or("question.asked") {
        "question.asked" => match plan_file(&event) {
            Some(path) => review_plan(&path, session),
            None => questions(&event, session),
        },
        "permission.asked" => permission(&event, session),
        "tool.returned" => Ok(late_answers(&event["result"], session)?.into()),
        "turn.ended" => session.begin_pause(&event, RowKind::TurnEnded, &event["words"]),
        "turn.began" => Ok(session.end_pause(&event)),
        name => Err(no_panel(name)),
    }
}

/// opencode's `plan_exit` asks a question, with the plan's path in its text.
fn plan_path(event: &Value) -> Option<&Path> {
    let question = Some(&event["questions"][0]).filter(|question| question["header"] == "Build Agent")?;
    Some(Path::new(text(&question["question"]).strip_prefix("Plan at ")?.rsplit_once(" is complete.")?.0))
}

/// A model can write such a question too, and must not get just any file shown or changed.
fn plan_file(event: &Value) -> Option<PathBuf> {
    let path = dunce::canonicalize(Path::new(event["worktree"].as_str()?).join(plan_path(event)?)).ok()?;
    (input::is_markdown(&path) && path.parent()?.ends_with("plans")).then_some(path)
}

/// A No has no place for words, so the plugin sends `message` after it.
fn review_plan(path: &Path, session: &Session) -> Result<Value, Failure> {
    Ok(match plan::review_file(path, session)? {
        Some(message) => json!({ "answers": [["No"]], "message": message }),
        None => json!({ "answers": [["Yes"]] }),
    })
}

/// opencode cannot reject a question with a message. So a refusal that has a note is sent as the first answer.
fn questions(event: &Value, session: &Session) -> Result<Value, Failure> {
    let (request, answers) =
        session.ask(Request::from_field(json!({ "questions": event["questions"] }), Dialect::Opencode))?;
    Ok(match request.reply(&answers) {
        // Any answer but No would approve a plan.
        Value::String(refusal)
            if answers.iter().any(|answer| answer.note().is_some()) && plan_path(event).is_none() =>
        {
            let mut lists = vec![json!([]); request.set.asks().len()];
            lists[0] = json!([refusal]);
            json!({ "answers": lists })
        }
        reply => reply,
    })
}

fn permission(event: &Value, session: &Session) -> Result<Value, Failure> {
    let (tool, mut input) =
        (text(&event["permission"]), event["metadata"].as_object().cloned().unwrap_or_default());
    let subject = match tool {
        "bash" => Subject::Command,
        "edit" => changed_files(&event["metadata"], session).map_or(Subject::Call, Subject::Files),
        _ => Subject::Call,
    };
    if matches!(subject, Subject::Call) {
        input.insert("patterns".to_owned(), event["patterns"].clone());
    }
    let grant = |pattern: &Value| match (tool, text(pattern)) {
        ("edit", "*") => json!({ "edits": true, "scope": "process" }),
        (_, pattern) => json!({ "rule": format!("{tool}: {pattern}"), "scope": "process" }),
    };
    let grants = event["always"].as_array().into_iter().flatten().map(grant).collect();
    Ok(match (Call { tool, input: &input.into(), subject, is_editable: false, grants }).ask(session)? {
        Decision::Allow { is_always, .. } => json!({ "reply": if is_always { "always" } else { "once" } }),
        Decision::Deny(message) => json!({ "reply": "reject", "message": message }),
    })
}

/// A patch of several files may also move or delete them, which its diff does not show. So this is only for one file.
fn changed_files(metadata: &Value, session: &Session) -> Option<Vec<Value>> {
    let patch = Request::from_value(metadata["diff"].clone(), Some(Dialect::Patch))
        .ok()
        .filter(|_| metadata["files"].is_null())?;
    let [file] = &patch.set.as_value()["asks"][0]["spec"]["files"].as_array()?[..] else { return None };
    Some(vec![
        json!({ "path": name_of(Path::new(metadata["filepath"].as_str()?), session), "hunks": file["hunks"] }),
    ])
}
