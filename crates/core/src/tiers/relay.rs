//! A set as text that an agent can put to the person, with the shape of the answers.

use askpanel_diff::reveal;
use askpanel_markdown::naming_images;
use serde_json::Value;

use crate::json::printable;
use crate::kinds::Kind;
use crate::{Ask, AskSet};

/// Some hosts drop a result of over 150,000 characters, and a result holds this text twice.
const MAX_BYTES: usize = 40_000;

const HOW_TO_ANSWER: &str = r#"Answer each as {"id": …, "type": …, "status": "answered", "value": …}. If the person will not answer, use "status": "declined" and "value": null; for an optional one that they put off, "deferred"."#;

/// The questions, numbered, each with its id, its type and the shape of its value.
pub fn relay_text(set: &AskSet) -> String {
    let title = set.meta().title.iter().chain(&set.meta().description).cloned();
    let questions = numbered_questions(set);
    let mut text = printable(
        &naming_images(&title.chain(questions).collect::<Vec<_>>().join("\n\n")).replace('\t', "    "),
    );
    if text.len() > MAX_BYTES {
        let end = text.as_bytes()[..MAX_BYTES].iter().rposition(|byte| *byte == b'\n').unwrap_or(0);
        text.replace_range(end.., "\n[Cut short. Take the rest from the request that you sent.]");
    }
    format!("{text}\n\n{HOW_TO_ANSWER}")
}

pub(crate) fn numbered_questions(set: &AskSet) -> impl Iterator<Item = String> {
    set.asks().iter().enumerate().map(|(at, ask)| question(set, at + 1, ask))
}

fn question(set: &AskSet, number: usize, ask: &Ask) -> String {
    let optional = if ask.required { "" } else { " (optional)" };
    let mut rows = vec![format!("{number}. {}{optional}", ask.prompt)];
    let condition =
        ask.when.as_ref().map(|when| when.in_words(&|position, id| label(&set.asks()[position], id)));
    rows.extend(condition.map(|condition| format!("Ask this only if {condition}. Otherwise leave it out.")));
    rows.extend(help_paragraphs(ask));
    rows.extend(ask.kind.relayed_choices());
    rows.extend(suggestion(ask));
    rows.push(format!(
        "(id {}, type {}; value: {})",
        Value::from(ask.id.as_str()),
        ask.kind.name(),
        ask.kind.value_shape()
    ));
    rows.join("\n").replace('\n', "\n   ")
}

/// A value that a condition names, as the person would give it.
fn label(ask: &Ask, value: &Value) -> String {
    if let Kind::Matrix(matrix) = &ask.kind {
        let option = matrix.options.iter().find(|option| *value == option.id);
        return option.map_or_else(|| value.to_string(), |option| format!("“{}”", option.label));
    }
    let input = ask.input_for(value).or_else(|| ask.input_for(&vec![value.clone()].into()));
    format!("“{}”", input.map_or_else(|| value.to_string(), |input| ask.kind.describe(&input)))
}

/// The paragraphs that go under a prompt.
pub fn help_paragraphs(ask: &Ask) -> Vec<String> {
    let link = ask.meta.link.as_deref().map(reveal);
    let (hints, unchecked) = (ask.kind.hints(), ask.unchecked().map(|unchecked| unchecked.to_string()));
    let hints = (!hints.is_empty()).then(|| hints.join(" "));
    let state =
        if ask.is_tool_argument() { "Unless it is changed" } else { "Proposed, to keep or to change" };
    let proposed = ask
        .proposed
        .as_ref()
        .filter(|_| !ask.is_secret())
        .map(|proposed| format!("{state}:\n{}", ask.kind.describe(proposed)));
    [ask.help.clone(), ask.meta.details.clone(), link, hints, unchecked, proposed]
        .into_iter()
        .flatten()
        .collect()
}

/// The agent's guess as a sentence, in labels and never in ids.
pub fn suggestion(ask: &Ask) -> Option<String> {
    Some(format!("Suggested: {}", ask.kind.describe(ask.suggestion.as_ref()?)))
}
