use std::collections::HashMap;

use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::json::{self, Ids, Keyword, Log, Node, Object, keywords, quote};
use crate::limits::MAX_TEXT_BYTES;
use crate::set::SPEC_VERSION;
use crate::{Ask, AskSet, Report, Tier};

keywords! {
    /// What the person did with an ask.
    Status {
        /// They gave a value.
        Answered = "answered",
        /// They chose not to answer.
        Declined = "declined",
        /// They put it off. Optional asks only.
        Deferred = "deferred",
    }
}

keywords! {
    /// How a dialog ended, where its answers alone would read as "Decline all".
    Ending {
        /// The person pressed Esc, or the panel was taken away.
        Dismissed = "dismissed",
        /// They submitted with nothing entered.
        Empty = "empty",
        /// They followed its link.
        Opened = "opened",
    }
}

/// A checked answer to one ask.
///
/// It serializes to the JSON that it was read from, with `"value": null` added where it was absent.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    status: Status,
    source: Value,
}

impl Answer {
    /// The id of the ask.
    pub fn id(&self) -> &str {
        self.source["id"].as_str().unwrap_or_default()
    }

    /// Whether the ask was answered, declined or deferred.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The value, in the shape of the ask's type. `null` unless answered.
    pub fn value(&self) -> &Value {
        &self.source["value"]
    }

    /// The person's remark, which any answer may have.
    pub fn note(&self) -> Option<&str> {
        self.source["meta"]["note"].as_str()
    }

    /// What the person typed, if they chose a `freeText` option.
    pub fn free_text(&self) -> Option<&str> {
        self.source["meta"]["freeText"].as_str()
    }

    #[doc(hidden)]
    pub fn ending(&self) -> Option<Ending> {
        Ending::from_word(self.source["meta"]["ending"].as_str()?)
    }

    /// The whole answer as JSON.
    pub fn as_value(&self) -> &Value {
        &self.source
    }

    /// `asides` has further fields for `meta`, or is null.
    pub(crate) fn new(ask: &Ask, status: Status, value: Value, asides: Value, tier: Tier) -> Self {
        let mut meta = Value::Null;
        meta["tier"] = tier.as_str().into();
        meta["specVersion"] = SPEC_VERSION.into();
        for (key, aside) in asides.as_object().into_iter().flatten() {
            meta[key] = aside.clone();
        }
        let mut source = Value::Null;
        source["id"] = ask.id.as_str().into();
        source["type"] = ask.kind.name().into();
        source["status"] = status.as_str().into();
        source["value"] = value;
        source["meta"] = meta;
        Self { status, source }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.source.serialize(serializer)
    }
}

/// Checks answers against their set, and reports every problem.
///
/// `answers` is a list of answers, or the `{token, answers}` that a panel posts.
pub fn validate_answers(set: &AskSet, answers: &Value) -> Report {
    read(set, answers).1
}

/// Checks answers as [`validate_answers`] does, and returns them in the order given.
///
/// # Errors
///
/// A report of every problem, each with its path.
pub fn read_answers(set: &AskSet, answers: &Value) -> Result<Vec<Answer>, Report> {
    let (answers, report) = read(set, answers);
    if report.is_ok() { Ok(answers) } else { Err(report) }
}

fn read(set: &AskSet, value: &Value) -> (Vec<Answer>, Report) {
    if let Err(report) = json::check_nesting(value) {
        return (Vec::new(), report);
    }
    let log = Log::default();
    let root = log.root(value);
    let list = match value {
        Value::Object(_) => root.object().and_then(|payload| payload.require("answers", "[…]")),
        _ => Some(root),
    };
    let answers = list.and_then(|list| read_list(set, &list)).unwrap_or_default();
    let mut report = log.finish();
    // A dialog's reply goes to a checker of its own, which lets nothing pass.
    if set.is_dialog {
        report.errors.append(&mut report.warnings);
    }
    (answers, report)
}

fn read_list(set: &AskSet, list: &Node) -> Option<Vec<Answer>> {
    let asks: HashMap<&str, &Ask> = set.asks().iter().map(|ask| (ask.id.as_str(), ask)).collect();
    let about = |ask: &Ask| list.log.subject.replace(format!("ask {}: ", quote(&ask.id)));
    let mut ids = Ids::default();
    let (mut answers, mut skipped, mut has_values) = (Vec::new(), Vec::new(), false);
    for answer in list.items()?.filter_map(Node::object) {
        let Some(id) = ids.claim(&answer) else { continue };
        let Some(ask) = asks.get(id) else {
            answer.error_at("id", &format!("no ask has the id {}; remove this answer", quote(id)));
            continue;
        };
        about(ask);
        let read = read_one(ask, &answer);
        let is_answered = read.as_ref().is_some_and(|read| read.status == Status::Answered);
        has_values |= is_answered;
        skipped.extend((set.is_dialog && ask.required && !is_answered).then_some((*ask, answer)));
        answers.extend(read);
        list.log.subject.take();
    }
    for (ask, answer) in skipped.iter().filter(|_| has_values) {
        about(ask);
        answer.error_at("status", "the form requires this field; answer it, or decline every ask");
    }
    for ask in set.asks().iter().filter(|ask| ask.required && !ids.contains(&ask.id)) {
        about(ask);
        list.error("required, but has no answer; answer it, or send it as \"declined\"");
    }
    Some(answers)
}

fn read_one(ask: &Ask, answer: &Object) -> Option<Answer> {
    let type_name = quote(ask.kind.name());
    if let Some(node) = answer.require("type", &type_name)
        && node.value != ask.kind.name()
    {
        node.expected(&type_name);
    }
    if let Some(meta) = answer.object("meta") {
        check_meta(&meta);
    }
    let status = answer.require("status", "\"answered\"")?.word(Status::WORDS, Node::error)?;
    let status = Status::VALUES[status];
    if status == Status::Deferred && ask.required {
        answer.error_at("status", "a required ask cannot be deferred; answer or decline it");
    }
    match (status, answer.get("value")) {
        (Status::Answered, Some(value)) => drop(ask.kind.check(&value)),
        (Status::Answered, None) => {
            answer.error_at("value", "missing; add it, or use the status \"declined\"")
        }
        (_, Some(value)) if !value.value.is_null() => value.expected("null, as the ask is not answered"),
        _ => {}
    }
    let mut source = answer.map.clone();
    source.entry("value").or_insert(Value::Null);
    Some(Answer { status, source: source.into() })
}

fn check_meta(meta: &Object) {
    meta.string("specVersion");
    if let Some(tier) = meta.get("tier") {
        tier.keyword::<Tier>();
    }
    for key in ["note", "freeText"] {
        if meta.extension(key).is_some_and(|text| text.len() > MAX_TEXT_BYTES) {
            meta.error_at(key, "the text is over the limit of 1 MiB; shorten it");
        }
    }
}
