//! `{questions: […]}`, as five coding agents write it. Each question becomes a select with a typed row.

mod agent;
mod migrations;
pub(crate) mod pi;
mod previews;
mod replies;

use std::sync::Arc;

use askpanel_core::conversion::{has_secret_mark, marks_secret};
use askpanel_core::json::{Ids, Node, Object, object};
use askpanel_core::limits::{MAX_ASKS, MAX_CHOICES};
use askpanel_core::strings::{Message, Text};
use askpanel_core::{Capabilities, Ending, Mode, conversion};
use serde_json::Value;

use self::agent::Agent;
use crate::build::{self, AskAndAnswer, NewAsk, has_field, non_blank};
use crate::format::{Converted, Format, Original, Reading, Syntax};
use crate::repair::{self, is_typed_row};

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

pub(crate) const ANY: Format =
    questions(Syntax::Json { looks_like, convert: |request, reading| convert(request, Agent::Any, reading) });
/// pi's refusals are part of its format, so its requests are not repaired.
pub(crate) const PI: Format =
    questions(Syntax::StrictJson { convert: |request, reading| convert(request, Agent::Pi, reading) });
pub(crate) const CLAUDE: Format = by_name(|request, reading| convert(request, Agent::Claude, reading));
pub(crate) const CODEX: Format = by_name(|request, reading| convert(request, Agent::Codex, reading));
pub(crate) const GEMINI: Format = by_name(|request, reading| convert(request, Agent::Gemini, reading));
pub(crate) const OPENCODE: Format = by_name(|request, reading| convert(request, Agent::Opencode, reading));

const fn questions(syntax: Syntax) -> Format {
    Format { capabilities: Capabilities::QUESTIONS, is_approval: false, syntax }
}

const fn by_name(convert: fn(Value, Reading) -> Converted) -> Format {
    questions(Syntax::Json { looks_like: |_| false, convert })
}

fn looks_like(request: &Value) -> bool {
    let has = |key| has_field(request, key);
    has("questions") || has("question") || (has("header") && has("options"))
}

#[derive(Debug)]
struct Questionnaire {
    request: Value,
    agent: Agent,
}

fn convert(mut request: Value, agent: Agent, reading: Reading) -> Converted {
    if agent == Agent::Pi {
        pi::check(reading.log.root(&request))?;
    } else {
        repair::check_lists(&request, "questions")?;
        repair::questionnaire(&mut request, &reading.log);
    }
    let written = to_set(reading.log.root(&request), agent, &TYPED_ROWS);
    let former =
        written.as_ref().and_then(|set| migrations::former_set(&request, agent, set, reading.vocabulary));
    let mut set = reading.check_with_details(written, |set| previews::add_details(&request, set))?;
    former.into_iter().for_each(|former| set.set_former(former));
    Ok((set, Some(Arc::new(Questionnaire { request, agent }))))
}

impl Original for Questionnaire {
    fn to_value(&self) -> Option<Value> {
        Some(self.request.clone())
    }

    fn reply(&self, given: &[AskAndAnswer], _: Option<Ending>) -> Value {
        replies::reply(&self.request, given, self.agent)
    }
}

/// When a question gets a row to type in.
struct TypedRows {
    /// Takes the question's `isOther`.
    is_offered: fn(Option<bool>) -> bool,
    /// Whether an option is the model's own such row, and so gives way to ours.
    stands_for_it: fn(&Value) -> bool,
}

const TYPED_ROWS: TypedRows =
    TypedRows { is_offered: |is_other| is_other != Some(false), stands_for_it: is_typed_row };

/// Nothing may vanish without a word.
fn warn_of_others(object: &Object, known: &[&str]) {
    let is_unknown =
        |key: &str, value: &Value| !known.contains(&key) && !value.is_null() && !marks_secret(key, value);
    for (key, field) in object.fields().filter(|(key, field)| is_unknown(key, field.value)) {
        field.warn(&conversion::unknown_field_warning(key, known.iter().copied()));
    }
}

fn to_set(root: Node, agent: Agent, rows: &TypedRows) -> Option<Value> {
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
            rows,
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

fn to_ask(question: &Object, id: &str, prompt: &str, agent: Agent, rows: &TypedRows) -> Option<Value> {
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
    let has_typed_row = flag("custom") != Some(false) && (rows.is_offered)(flag("isOther"));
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
            let options = to_options(options, has_typed_row, agent, rows);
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
fn to_options(nodes: Vec<Node>, has_typed_row: bool, agent: Agent, rows: &TypedRows) -> Value {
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
        let stands_for_typing = (rows.stands_for_it)(option.node.value);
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
