//! Checking answers against their set.

use std::collections::HashMap;

use serde_json::Value;

use crate::call::VerdictKind;
use crate::conversion::Given;
use crate::form::Input;
use crate::json::{self, Ids, Keyword, Log, Node, Object, quote};
use crate::limits::{MAX_ATTACHED_BYTES, MAX_ATTACHMENTS, MAX_TEXT_BYTES};
use crate::strings::{Message, Text};
use crate::{Answer, Ask, AskSet, Report, Status, Tier};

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

/// Reads answers that a server has taken. Only their shape is checked, as its rules may not be today's.
///
/// `None` if they do not belong to this set.
pub fn read_delivered(set: &AskSet, answers: &Value) -> Option<Vec<Answer>> {
    let asks: HashMap<&str, &Ask> = set.asks().iter().map(|ask| (ask.id.as_str(), ask)).collect();
    let read = |answer: &Value| read_delivered_one(asks.get(answer["id"].as_str()?)?, answer);
    answers.as_array()?.iter().map(read).collect()
}

pub(crate) fn read_delivered_one(ask: &Ask, answer: &Value) -> Option<Answer> {
    let status = Status::from_word(answer["status"].as_str()?)?;
    let migrated = crate::draft::migrations::json_answer_as_rows(ask, answer);
    let answer = migrated.as_ref().unwrap_or(answer);
    let has_shape = status != Status::Answered || ask.input_for(&answer["value"]).is_some();
    has_shape.then(|| Answer::checked(status, answer.clone()))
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
    if !set.capabilities.imperfect_values {
        report.errors.append(&mut report.warnings);
    }
    (answers, report)
}

fn read_list(set: &AskSet, list: &Node) -> Option<Vec<Answer>> {
    let asks: HashMap<&str, &Ask> = set.asks().iter().map(|ask| (ask.id.as_str(), ask)).collect();
    let about = |ask: &Ask| list.log.subject.replace(format!("ask {}: ", quote(&ask.id)));
    let mut ids = Ids::default();
    let (mut given, mut sizes) = (Vec::new(), Vec::new());
    for answer in list.items()?.filter_map(Node::object) {
        let Some(id) = ids.claim(&answer) else { continue };
        let Some(ask) = asks.get(id) else {
            answer.error_at("id", &format!("no ask has the id {}; remove this answer", quote(id)));
            continue;
        };
        about(ask);
        given.push((*ask, read_one(ask, &answer, &mut sizes), answer));
        list.log.subject.take();
    }
    if sizes.len() > MAX_ATTACHMENTS {
        list.error(&format!(
            "{} attachments are over the limit of {MAX_ATTACHMENTS}; send fewer",
            sizes.len()
        ));
    } else if sizes.iter().sum::<usize>() > MAX_ATTACHED_BYTES {
        list.error("the attachments together are over the limit of 10 MiB; send fewer, or smaller ones");
    }

    let answered = given
        .iter()
        .filter_map(|(_, read, _)| read.as_ref())
        .filter(|read| read.status() == Status::Answered);
    let values: HashMap<&str, &Value> = answered.map(|read| (read.id(), read.value())).collect();
    let shown = set.shown_with(&|ask| values.get(ask.id.as_str()).copied());
    let is_shown: HashMap<&str, bool> = set.asks().iter().map(|ask| ask.id.as_str()).zip(shown).collect();
    for (ask, _, answer) in &given {
        about(ask);
        match (is_shown[ask.id.as_str()], values.contains_key(ask.id.as_str())) {
            (false, true) => answer.error_at(
                "status",
                "its \"when\" does not hold, so it was not asked; send it as \"declined\"",
            ),
            (true, false) if ask.required && !values.is_empty() && !set.capabilities.skipping_required => {
                answer.error_at("status", "the form requires this field; answer it, or decline every ask");
            }
            _ => {}
        }
    }
    for ask in
        set.asks().iter().filter(|ask| ask.required && is_shown[ask.id.as_str()] && !ids.contains(&ask.id))
    {
        about(ask);
        list.error("required, but has no answer; answer it, or send it as \"declined\"");
    }
    let answers: Vec<Answer> = given.into_iter().filter_map(|(_, read, _)| read).collect();
    check_calls(set, &answers, list);
    Some(answers)
}

/// A tool's call that is approved must keep its schema, also in the arguments that were left alone.
fn check_calls(set: &AskSet, answers: &[Answer], list: &Node) {
    if set.calls.is_empty() || list.log.error_count() > 0 {
        return;
    }
    let by_id: HashMap<&str, &Value> =
        answers.iter().map(|answer| (answer.id(), answer.as_value())).collect();
    let answer_at =
        |position: usize| by_id.get(set.asks()[position].id.as_str()).copied().unwrap_or(&Value::Null);
    let report = |position: usize, fault: Message| {
        list.log.subject.replace(format!("ask {}: ", quote(&set.asks()[position].id)));
        list.error(&fault.to_string());
    };
    for call in &set.calls {
        let Some(verdict) = call.verdict_of(&answer_at(call.verdict)["value"]) else { continue };
        let is_blank =
            |note: &usize| answer_at(*note)["value"].as_str().is_none_or(|text| text.trim().is_empty());
        if let Some(note) = call.note.filter(is_blank).filter(|_| verdict.kind == VerdictKind::Respond) {
            report(note, Text::ResponseNeeded.into());
        }
        if !verdict.kind.approves() {
            continue;
        }
        let errors_before = list.log.error_count();
        let all_given =
            Vec::from_iter(call.arguments.clone().map(|position| Given::in_answer(answer_at(position))));
        for (position, given) in call.arguments.clone().zip(&all_given) {
            let fault =
                set.asks()[position].argument.as_ref().and_then(|argument| argument.check(*given).err());
            fault.into_iter().for_each(|fault| report(position, fault));
        }
        if list.log.error_count() == errors_before {
            call.rules.check(&all_given).unwrap_or_else(|fault| report(call.verdict, fault));
        }
    }
}

/// Adds the size of each of its attachments to `sizes`.
fn read_one(ask: &Ask, answer: &Object, sizes: &mut Vec<usize>) -> Option<Answer> {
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
    let mut input = Input::Empty;
    match (status, answer.get("value")) {
        (Status::Answered, Some(value)) => {
            input = ask.rules().check(&value).unwrap_or_default();
            sizes.extend(input.files().iter().map(|file| file.size));
            let typed = answer.node.value["meta"]["freeText"].as_str().unwrap_or_default();
            if input.picks().iter().any(|at| ask.kind.is_typed_row(*at)) && typed.trim().is_empty() {
                let advice = "put what the person typed in \"meta\": {\"freeText\": …}, or pick another";
                value.error(&format!("this picks a \"freeText\" option, and has no text; {advice}"));
            }
        }
        (Status::Answered, None) => {
            answer.error_at("value", "missing; add it, or use the status \"declined\"")
        }
        (_, Some(value)) if !value.value.is_null() => value.expected("null, as the ask is not answered"),
        _ => {}
    }
    if let Some((diff, meta)) = ask
        .rules()
        .review()
        .zip(answer.get("meta").filter(|meta| meta.value.is_object()).and_then(Node::object))
    {
        diff.read_meta(&input, &meta);
    }
    let mut source = answer.map.clone();
    source.entry("value").or_insert(Value::Null);
    Some(Answer::checked(status, source.into()))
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
