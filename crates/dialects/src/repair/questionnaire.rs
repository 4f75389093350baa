//! The slips in a questionnaire.

use std::collections::HashMap;

use askpanel_core::json::Log;
use askpanel_core::json::Shape::{self, Choice, Flag, List, Object, Text};
use serde_json::Value;

use super::fields::{fill, log_repair, objects, wrap_root};
use super::shape::repair_shape;
use crate::build::non_blank;

const LONG_LABEL: usize = 60;
const OPTION: Shape =
    Choice(&[("label", Text), ("description", Text), ("preview", Text), ("markdown", Text)]);
const QUESTION: Shape = Object(&[
    ("id", Text),
    ("question", Text),
    ("header", Text),
    ("type", Text),
    ("placeholder", Text),
    ("options", List(&OPTION)),
    ("multiSelect", Flag),
    ("multiple", Flag),
    ("custom", Flag),
    ("isSecret", Flag),
    ("isOther", Flag),
]);

pub(crate) fn questionnaire(request: &mut Value, log: &Log) {
    wrap_root(request, "questions", &["question", "header"], log);
    repair_shape(request, Object(&[("questions", List(&Object(&[])))]), "", log);
    for (path, question) in objects(request, "questions") {
        for (other, name) in
            [("choices", "options"), ("multi_select", "multiSelect"), ("multiselect", "multiSelect")]
        {
            if let Some(value) = question.get(other).cloned() {
                fill(question, &path, name, value, log);
            }
        }
        if question["type"] == "select" {
            question["type"].take();
            fill(question, &path, "type", "choice".into(), log);
        }
    }
    repair_shape(request, Object(&[("questions", List(&QUESTION))]), "", log);
    for (path, question) in objects(request, "questions") {
        let header = question["header"].clone();
        if header.is_null() {
            log_repair(log, &format!("{path}/header"), "missing, so the question is shown without one");
        } else {
            fill(question, &path, "question", header, log);
        }
        if question["options"].as_array().is_some_and(|options| options.len() == 1) {
            log_repair(log, &format!("{path}/options"), "one option is shown as it is; offer two or more");
        }
        tell_labels_apart(question, &path, log);
        let has_typed_row = question["custom"] != false && question["isOther"] != false;
        for (place, option) in objects(question, "options") {
            let (label, path) =
                (option["label"].as_str().unwrap_or_default(), format!("{path}{place}/label"));
            if has_typed_row && is_typed_row(option) {
                log_repair(log, &path, "this became the typed row, which every question gets anyway");
            } else if label.chars().count() > LONG_LABEL {
                log_repair(log, &path, "this long label is shown whole; put detail into \"description\"");
            }
        }
    }
}

/// A reply names an option by its label. So where several have one label, each one's description joins it.
fn tell_labels_apart(question: &mut Value, path: &str, log: &Log) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for (_, option) in objects(question, "options") {
        option["label"]
            .as_str()
            .into_iter()
            .for_each(|label| *uses.entry(label.to_owned()).or_default() += 1);
    }
    for (place, option) in objects(question, "options") {
        let label = option["label"].as_str().filter(|label| uses[*label] > 1);
        if let Some((label, description)) = label.zip(non_blank(&option["description"])) {
            log_repair(
                log,
                &format!("{path}{place}/label"),
                "another option has this label, so the description was added to it",
            );
            (option["label"], option["description"]) = (format!("{label} ({description})").into(), "".into());
        }
    }
}

/// Whether an option stands for "none of these; I will type". In doubt it does not, as it would vanish.
pub(crate) fn is_typed_row(option: &Value) -> bool {
    const INVITATIONS: [&str; 7] =
        ["type ", "enter ", "specify", "describe", "custom", "something else", "your own"];
    let text = |key: &str| option[key].as_str().unwrap_or_default().trim().to_ascii_lowercase();
    let (label, description) = (text("label"), text("description"));
    let invites_typing =
        description.is_empty() || INVITATIONS.iter().any(|words| description.contains(words));
    is_other(&label)
        && label != "others"
        && invites_typing
        && text("preview").is_empty()
        && text("markdown").is_empty()
}

/// Whether a label is one that models give such an option.
pub(crate) fn is_other(label: &str) -> bool {
    const LABELS: [&str; 7] = [
        "other",
        "others",
        "other please specify",
        "other specify",
        "something else",
        "type something",
        "type your own answer",
    ];
    let label = label.to_ascii_lowercase();
    let words = label
        .split(|c: char| c.is_ascii_punctuation() || c == ' ' || c == '…')
        .filter(|word| !word.is_empty());
    LABELS.contains(&words.collect::<Vec<_>>().join(" ").as_str())
}
