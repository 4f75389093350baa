//! `{questions: […]}`, as five coding agents write it. Each question becomes a select with a typed row.

mod agent;
pub(super) mod pi;
mod previews;
mod replies;

use serde_json::Value;

pub(super) use self::agent::Agent;
pub(super) use self::previews::explained;
pub(super) use self::replies::reply;
use super::build::{self, NewAsk, non_blank};
use crate::Mode;
use crate::json::{Ids, Node, Object, object};
use crate::limits::{MAX_ASKS, MAX_CHOICES};
use crate::misplaced::marks_secret;
use crate::repair::{is_other, is_typed_row};
use crate::strings::{Message, Text};
use crate::unknown_fields;

use crate::misplaced::has_secret_mark;

const QUESTIONS: &str = r#"[{"question": "Which database?", "header": "Database", "options": [{"label": "Postgres", "description": "A server"}, {"label": "SQLite", "description": "A file"}]}]"#;
const TYPES: [&str; 3] = ["choice", "text", "yesno"];

const QUESTION_FIELDS: [&str; 14] = [
    "id",
    "question",
    "header",
    "type",
    "placeholder",
    "options",
    "choices",
    "multiSelect",
    "multi_select",
    "multiselect",
    "multiple",
    "custom",
    "isSecret",
    "isOther",
];
const PI_FIELDS: [&str; 4] = ["question", "header", "options", "multiSelect"];
const OPTION_FIELDS: [&str; 4] = ["label", "description", "preview", "markdown"];

/// Which rows a question gets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rules {
    Current,
    /// Those of 0.1.0, to read its drafts: any label like "Other" was the typed row, and `isOther` meant nothing.
    First,
}

/// Nothing may vanish without a word.
fn warn_of_others(object: &Object, known: &[&str]) {
    let is_unknown =
        |key: &str, value: &Value| !known.contains(&key) && !value.is_null() && !marks_secret(key, value);
    for (key, field) in object.fields().filter(|(key, field)| is_unknown(key, field.value)) {
        field.warn(&unknown_fields::warning(key, known.iter().copied()));
    }
}

pub(super) fn to_set(root: Node, agent: Agent, rules: Rules) -> Option<Value> {
    let request = root.object()?;
    let questions = request.require("questions", QUESTIONS)?.list("questions", 1, MAX_ASKS);
    for (_, text) in request.fields().filter(|(_, field)| field.value.is_string()) {
        text.warn("not shown; put it into a question");
    }
    let mut keys = Ids::default();
    let ask = |(at, node): (usize, _)| {
        let question = Node::object(node)?;
        let text = question.require("question", "\"Which database?\"");
        // Codex's reply names a question by its id, and Claude's by its text.
        let id = if agent == Agent::Codex { codex_id(&question, at, &mut keys) } else { None };
        if let Some(text) = text.clone().filter(|text| agent == Agent::Claude && text.value.is_string()) {
            keys.claim_text(text, "question");
        }
        let prompt = text.and_then(|text| text.filled_str());
        to_ask(
            &question,
            &id.unwrap_or_else(|| format!("q{}", at + 1)),
            prompt.unwrap_or_default(),
            agent,
            rules,
        )
    };
    Some(build::set(questions.into_iter().enumerate().filter_map(ask).collect(), None, Mode::Steps))
}

fn codex_id<'a>(question: &Object<'a>, at: usize, keys: &mut Ids<'a>) -> Option<String> {
    if question.get("id").is_some() {
        return keys.claim(question).map(str::to_owned);
    }
    let path = format!("{}/id", question.node.path);
    question.node.log.warn(&path, &format!("repaired: filled in \"q{}\"", at + 1));
    None
}

fn to_ask(question: &Object, id: &str, prompt: &str, agent: Agent, rules: Rules) -> Option<Value> {
    warn_of_others(question, if agent == Agent::Pi { &PI_FIELDS } else { &QUESTION_FIELDS });
    // pi knows none of the others' fields.
    let variant = |key| question.get(key).filter(|_| agent != Agent::Pi);
    let flag = |key| variant(key)?.bool();
    let kind = variant("type").and_then(|node| node.word(&TYPES, Node::error)).map(|at| TYPES[at]);
    let options =
        question.get("options").map(|list| list.list("options", 0, MAX_CHOICES - 1)).unwrap_or_default();
    let secret = (
        "secret",
        (flag("isSecret") == Some(true) || has_secret_mark(question.node.value)).then_some(true).into(),
    );
    let mut is_multiple = question.flag("multiSelect").or(flag("multiple")) == Some(true);
    if agent == Agent::Codex && std::mem::take(&mut is_multiple) {
        question.node.warn("codex has no multi-select, so one option is taken");
    }
    let has_typed_row =
        flag("custom") != Some(false) && (rules == Rules::First || flag("isOther") != Some(false));
    let is_choice = matches!(kind, None | Some("choice")) && !options.is_empty();
    let unused = if is_choice || kind == Some("yesno") { question.get("placeholder") } else { None };
    for unused in
        unused.into_iter().chain(question.get("options").filter(|_| !is_choice && !options.is_empty()))
    {
        unused.warn("not shown, as this type of question has no place for it");
    }
    let (kind, spec) = match kind {
        Some("yesno") => ("confirm", Vec::new()),
        _ if kind == Some("text") || options.is_empty() => {
            ("text", vec![("placeholder", question.string("placeholder").into()), secret])
        }
        _ => {
            let options = to_options(options, has_typed_row, agent, rules);
            let least = is_multiple.then_some(1);
            (
                "select",
                vec![
                    ("options", options),
                    ("multiple", is_multiple.then_some(true).into()),
                    ("min", least.into()),
                    secret,
                ],
            )
        }
    };
    let header = question.string("header").filter(|header| !header.trim().is_empty() && header != prompt);
    Some(
        NewAsk { id, kind, prompt, spec, meta: vec![("header", header.into())], ..NewAsk::default() }.build(),
    )
}

/// A label is its option's id, as every reply is in labels.
fn to_options(nodes: Vec<Node>, has_typed_row: bool, agent: Agent, rules: Rules) -> Value {
    let mut labels = Ids::default();
    let mut options = Vec::new();
    for option in nodes.into_iter().filter_map(Node::object) {
        warn_of_others(&option, &OPTION_FIELDS);
        let label = option.require("label", "\"Postgres\"").filter(|label| label.filled_str().is_some());
        let Some(label) = label.and_then(|label| labels.claim_text(label, "label")) else { continue };
        let text = |key| {
            option.get(key).filter(|node| node.str().is_some()).and_then(|node| non_blank(node.value)).into()
        };
        let fields = vec![
            ("id", label.into()),
            ("label", label.into()),
            ("description", text("description")),
            ("preview", text("preview")),
        ];
        let stands_for_typing =
            if rules == Rules::First { is_other(label) } else { is_typed_row(option.node.value) };
        if !(has_typed_row && agent != Agent::Pi && stands_for_typing) {
            options.push(object(fields));
        }
    }
    if has_typed_row {
        let label = Message::from(Text::TypeSomething).to_string();
        options.push(object(vec![
            ("id", label.as_str().into()),
            ("label", label.into()),
            ("freeText", true.into()),
        ]));
    }
    Value::Array(options)
}
