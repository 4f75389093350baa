//! An agent's request for permission: `{toolName, command?, files?, input?, editable?, folder?, description?, always?}`.
//!
//! Its set is that of a tool's call, which any surface can ask. A panel shows its [`Permission`] instead.

use std::sync::Arc;

use askpanel_core::call::Call;
use askpanel_core::conversion::{self, ArgumentRules, Given};
use askpanel_core::json::{Fields, Node, Object, Shape, object};
use askpanel_core::kinds::Hunk;
use askpanel_core::limits::MAX_HUNKS;
use askpanel_core::permission::{ChangedFile, Covered, Grant, Permission, Scope};
use askpanel_core::strings::{Message, Text};
use askpanel_core::{Answer, AskSet, Ending, Mode};
use askpanel_diff::{lines, reveal};
use serde_json::Value;

use super::input::CallInput;
use super::pending::{CAPABILITIES, yes_or_no};
use crate::build::{self, AskAndAnswer, NewAsk, fenced, non_blank, revealed};
use crate::format::{Converted, Format, Original, Reading, Syntax};

const MAX_GRANTS: usize = 100;
const FIELDS: Fields = &[
    ("toolName", Shape::Any),
    ("command", Shape::Any),
    ("files", Shape::Any),
    ("input", Shape::Any),
    ("editable", Shape::Any),
    ("folder", Shape::Any),
    ("description", Shape::Any),
    ("always", Shape::Any),
];

pub(crate) const FORMAT: Format = Format {
    capabilities: CAPABILITIES,
    is_approval: true,
    syntax: Syntax::Json { looks_like: |_| false, convert },
};

#[derive(Debug)]
struct PermissionRequest {
    request: Value,
    /// The arguments that the person may correct.
    input: Arc<CallInput>,
}

fn convert(request: Value, reading: Reading) -> Converted {
    let Some((permission, input)) = read(reading.log.root(&request)) else {
        return Err(reading.log.finish());
    };
    let input = Arc::new(input);
    let command = permission.command.as_deref().filter(|_| request["editable"] == true);
    let mut set = reading.check(Some(to_set(&permission, command, &input)))?;
    complete(&mut set, &permission, &input);
    set.set_permission(permission);
    Ok((set, Some(Arc::new(PermissionRequest { request, input }))))
}

fn read(root: Node) -> Option<(Permission, CallInput)> {
    let request = root.object()?;
    conversion::warn_of_unknown_fields(request.node.value, FIELDS, request.node.log);
    let list = |key, most| request.get(key).map(|list| list.list(key, 0, most)).unwrap_or_default();
    let mut permission = Permission {
        tool: request.require("toolName", "\"Bash\"")?.filled_str()?.to_owned(),
        description: request.string("description").filter(|text| !text.trim().is_empty()),
        folder: request.string("folder"),
        command: request.get("command").and_then(|command| command.filled_str()).map(str::to_owned),
        files: list("files", MAX_HUNKS).into_iter().filter_map(read_file).collect(),
        fixed_input: None,
        grants: list("always", MAX_GRANTS).into_iter().filter_map(read_grant).collect(),
    };
    let is_call = permission.command.is_none() && permission.files.is_empty();
    let mut call = CallInput::default();
    match request.get("input") {
        Some(input) if request.flag("editable") == Some(true) && is_call && input.value.is_object() => {
            call = CallInput::read("", &input, &input.value.to_string(), Value::Null)?;
        }
        Some(input) if input.value.as_object().is_none_or(|fields| !fields.is_empty()) => {
            permission.fixed_input = Some(format!("{:#}", input.value));
        }
        _ => {}
    }
    Some((permission, call))
}

fn read_file(node: Node) -> Option<ChangedFile> {
    let file = node.object()?;
    let hunk = |hunk: Object| {
        let [before, after] = ["before", "after"].map(|key| hunk.string(key).unwrap_or_default());
        Hunk::new(String::new(), hunk.string("header"), before, after)
    };
    let hunks = file.require("hunks", r#"[{"before": "a\n", "after": "b\n"}]"#)?.list("hunks", 0, MAX_HUNKS);
    Some(ChangedFile {
        path: file.require("path", "\"src/main.rs\"")?.filled_str()?.to_owned(),
        note: file.string("note"),
        hunks: hunks.into_iter().filter_map(Node::object).map(hunk).collect(),
    })
}

fn read_grant(node: Node) -> Option<Grant> {
    let grant = node.object()?;
    let scope = grant.require("scope", "\"session\"")?.word(Scope::words(), Node::error)?;
    let covers = match grant.string("folder") {
        Some(folder) => Covered::Folder(folder),
        None if grant.flag("edits") == Some(true) => Covered::Edits,
        None => Covered::Rule(grant.require("rule", "\"Bash(npm test *)\"")?.filled_str()?.to_owned()),
    };
    Some(Grant { covers, scope: Scope::from_word(Scope::words()[scope])? })
}

/// All that is to be allowed as Markdown, for a surface that has no view of a permission.
pub(super) fn details_of(permission: &Permission) -> Option<String> {
    let mut text =
        Vec::from_iter(permission.command.iter().chain(&permission.fixed_input).map(|text| revealed(text)));
    for file in &permission.files {
        text.push(reveal(format!("{} {}", file.path, file.note.as_deref().unwrap_or_default()).trim_end()));
        for hunk in &file.hunks {
            text.extend(lines(hunk).into_iter().map(|line| line.unified(hunk)));
        }
    }
    (!text.is_empty()).then(|| fenced(&text.join("\n")))
}

fn to_set(permission: &Permission, editable_command: Option<&str>, input: &CallInput) -> Value {
    let say = |text: Text| Message::from(text).to_string();
    let mut asks = Vec::from_iter(input.arguments.iter().map(|argument| argument.ask.clone()));
    if let Some(command) = editable_command {
        let spec = vec![("initial", command.into()), ("multiline", true.into()), ("language", "sh".into())];
        let id = Permission::COMMAND;
        asks.push(
            NewAsk { id, kind: "text", prompt: id, is_optional: true, spec, ..NewAsk::default() }.build(),
        );
    }
    if !permission.grants.is_empty() {
        let grant = |grant: &Grant| {
            format!(
                "\n{}, {}",
                grant.covers.describe(|message| message.to_string()),
                say(grant.scope.to_text())
            )
        };
        let help = say(Text::GrantsIntro) + &String::from_iter(permission.grants.iter().map(grant));
        let (id, prompt, help) = (Permission::ALWAYS, &say(Text::AlwaysAllow), help.into());
        asks.push(
            NewAsk { id, kind: "confirm", prompt, help, is_optional: true, ..NewAsk::default() }.build(),
        );
    }
    let folder = permission.folder.as_ref().map(|folder| Text::InFolder.with("folder", folder).to_string());
    let help =
        Vec::from_iter(permission.description.iter().chain(&folder).map(|line| reveal(line))).join("\n");
    let details = details_of(permission);
    let approved = NewAsk {
        id: "approved",
        kind: "confirm",
        prompt: &permission.question().to_string(),
        help: Some(help).filter(|help| !help.is_empty()).into(),
        meta: vec![("span", "full".into()), ("details", details.into())],
        ..NewAsk::default()
    };
    let prompt = &say(Text::DenyReason);
    let spec = vec![("multiline", true.into())];
    let reason = NewAsk { id: "reason", kind: "text", prompt, is_optional: true, spec, ..NewAsk::default() };
    asks.extend([approved.build(), reason.build()]);
    build::set(asks, None, Mode::All)
}

/// Gives the set, once it is read, what its JSON has no place for.
fn complete(set: &mut AskSet, permission: &Permission, input: &Arc<CallInput>) {
    let (verdict, has_command) =
        (set.asks().len() - 2, set.asks().iter().any(|ask| ask.id == Permission::COMMAND));
    set.add_call(Call {
        subject: Arc::new(permission.clone()),
        arguments: 0..input.arguments.len() + usize::from(has_command),
        verdict,
        note: Some(verdict + 1),
        verdicts: yes_or_no(false, true),
        rules: input.clone(),
    });
    // These are about JSON that the caller never wrote.
    set.warnings_mut().retain(|warning| !warning.path.starts_with("/asks"));
    let mut asks = set.converted_asks();
    for (argument, mut ask) in input.arguments.iter().zip(&mut asks) {
        argument.complete(&mut ask);
    }
    for mut ask in asks {
        if ask.id == Permission::COMMAND {
            let proposed = ask.proposed().cloned();
            ask.make_argument(Arc::new(CommandRules), proposed, false);
        } else if ask.id == "approved" {
            ask.set_own_prompt(permission.question());
        }
    }
}

#[derive(Debug)]
struct CommandRules;

impl ArgumentRules for CommandRules {
    fn check(&self, given: Given) -> Result<(), Message> {
        match given {
            Given::Unchanged => Ok(()),
            Given::Changed(command) if non_blank(command).is_some() => Ok(()),
            Given::Changed(_) | Given::Removed => Err(Text::AnswerRequired.into()),
        }
    }

    fn is_in_call(&self) -> bool {
        true
    }

    fn is_required(&self) -> bool {
        true
    }
}

impl Original for PermissionRequest {
    fn to_value(&self) -> Option<Value> {
        Some(self.request.clone())
    }

    /// `{approved, reason?, always?, command?, input?}`. It has the last two only where they were corrected.
    fn reply(&self, given: &[AskAndAnswer], _: Option<Ending>) -> Value {
        let value = |id: &str| {
            given.iter().find(|given| given.ask.id == id).map_or(&Value::Null, AskAndAnswer::value)
        };
        let is_approved = *value("approved") == true;
        let command = Some(value(Permission::COMMAND))
            .filter(|new| new.is_string() && **new != self.request["command"]);
        let arguments =
            given.iter().map(|given| Given::in_answer(given.answer.map_or(&Value::Null, Answer::as_value)));
        let input = serde_json::from_str::<Value>(&self.input.json_after(&Vec::from_iter(arguments))).ok();
        let input = input.filter(|new| !self.input.arguments.is_empty() && *new != self.request["input"]);
        // The grants were made for the call as it came.
        let is_always =
            is_approved && *value(Permission::ALWAYS) == true && command.is_none() && input.is_none();
        object(vec![
            ("approved", is_approved.into()),
            ("always", is_always.then_some(true).into()),
            ("command", command.cloned().into()),
            ("input", input.into()),
            ("reason", non_blank(value("reason")).map(str::trim).into()),
        ])
    }
}
