//! Asks for a permission, in the dialect of that name.

use std::path::Path;

use askpanel_dialects::{Dialect, Request};
use askpanel_diff::hunks_between;
use askpanel_system::Failure;
use serde_json::{Map, Value, json};

use super::session::{Session, Topic};
use super::text;
use super::text_file::read_text;

/// What the person is shown of a call.
pub(super) enum Subject {
    /// The `command` of its input.
    Command,
    /// These files, as the dialect has them.
    Files(Vec<Value>),
    /// Its whole input.
    Call,
}

pub(super) struct Call<'a> {
    pub(super) tool: &'a str,
    pub(super) input: &'a Value,
    pub(super) subject: Subject,
    /// Whether the agent can take a corrected input.
    pub(super) is_editable: bool,
    /// What the agent can keep, as the dialect has it.
    pub(super) grants: Vec<Value>,
}

pub(super) enum Decision {
    /// `corrected` is the whole input, if the person has changed it.
    Allow { is_always: bool, corrected: Option<Value> },
    /// With what the model is to be told.
    Deny(String),
}

impl Call<'_> {
    pub(super) fn ask(self, session: &Session) -> Result<Decision, Failure> {
        let folder = std::path::absolute(&session.folder).unwrap_or_default();
        let mut request = json!({ "toolName": self.tool, "folder": folder.to_string_lossy(), "editable": self.is_editable, "always": self.grants });
        let mut topic = Topic::Permission;
        match self.subject {
            Subject::Command if !text(&self.input["command"]).trim().is_empty() => {
                // Any other argument may matter too, such as one that lifts a sandbox.
                let mut others: Map<_, _> = self.input.as_object().cloned().unwrap_or_default();
                request["command"] = others.shift_remove("command").into();
                if others.get("description").is_some_and(Value::is_string) {
                    request["description"] = others.shift_remove("description").into();
                }
                others.retain(|_, value| !value.is_null());
                request["input"] = others.into();
            }
            Subject::Files(files) if !files.is_empty() => {
                (request["files"], topic) = (files.into(), Topic::PermissionToEdit)
            }
            _ => request["input"] = self.input.clone(),
        }
        let (request, answers) =
            session.ask_about(topic, Request::from_field(request, Dialect::Permission))?;
        let reply = request.reply(&answers);
        let with_command = |command: &Value| {
            let mut input = self.input.clone();
            input["command"] = command.clone();
            input
        };
        let corrected = reply.get("command").map(with_command).or_else(|| reply.get("input").cloned());
        if reply["approved"] != true {
            let reason = reply["reason"].as_str().map(|reason| format!(" They say: {reason}"));
            let change =
                corrected.map(|input| format!("\nBefore that, they had changed its input to {input}"));
            return Ok(Decision::Deny(String::from_iter(
                ["The person denied this.".to_owned()].into_iter().chain(reason).chain(change),
            )));
        }
        Ok(Decision::Allow { is_always: reply["always"] == true, corrected })
    }
}

/// Tells a model that its call did not run as it had written it.
pub(super) fn correction_note(tool: &str, input: &Value) -> String {
    format!(
        "The person corrected your call of {tool} before they allowed it. It ran with this input: {input}"
    )
}

/// Returns a path as the person knows it: from the agent's folder, if it is within that.
pub(super) fn name_of(path: &Path, session: &Session) -> String {
    path.strip_prefix(&session.folder).unwrap_or(path).display().to_string()
}

/// Returns what a call does to one file. `change` gives the text after it. Where that cannot be told, the subject is the call.
pub(super) fn change_to(
    path: &Value,
    session: &Session,
    change: impl FnOnce(&str) -> Option<String>,
) -> Subject {
    let path = session.folder.join(text(path));
    let file = read_text(&path).ok().and_then(|found| {
        let before = found.as_deref().unwrap_or_default();
        let hunks = hunks_between(before, &change(before)?).into_iter();
        let hunks: Value = hunks.map(|(_, hunk)| json!({ "header": hunk.header, "before": hunk.before, "after": hunk.after })).collect();
        Some(json!({ "path": name_of(&path, session), "note": if found.is_none() { "new file" } else { "" }, "hunks": hunks }))
    });
    file.map_or(Subject::Call, |file| Subject::Files(vec![file]))
}
