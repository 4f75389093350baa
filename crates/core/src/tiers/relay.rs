//! A set as text that an agent can put to the person, with the shape of the answers.

use std::fmt::Write;

use serde_json::Value;

use crate::diff::{lines, reveal};
use crate::form::Input;
use crate::json::printable;
use crate::kinds::{CodeDiffSpec, DiffFile, Hunk, Kind};
use crate::numeral::DecimalMark;
use crate::strings::{Message, Text};
use crate::{Ask, AskSet, SafeColor};

/// Some hosts drop a result of over 150,000 characters, and a result holds this text twice.
const MAX_BYTES: usize = 40_000;

const HOW_TO_ANSWER: &str = r#"Answer each as {"id": …, "type": …, "status": "answered", "value": …}. If the person will not answer, use "status": "declined" and "value": null; for an optional one that they put off, "deferred"."#;

/// The questions, numbered, each with its id, its type and the shape of its value.
pub fn relay_text(set: &AskSet) -> String {
    let title = set.meta().title.iter().cloned();
    let questions = set.asks().iter().enumerate().map(|(at, ask)| question(at + 1, ask));
    let mut text = printable(&title.chain(questions).collect::<Vec<_>>().join("\n\n").replace('\t', "    "));
    if text.len() > MAX_BYTES {
        let end = text.as_bytes()[..MAX_BYTES].iter().rposition(|byte| *byte == b'\n').unwrap_or(0);
        text.replace_range(end.., "\n[Cut short. Take the rest from the request that you sent.]");
    }
    format!("{text}\n\n{HOW_TO_ANSWER}")
}

fn question(number: usize, ask: &Ask) -> String {
    let optional = if ask.required { "" } else { " (optional)" };
    let mut rows = vec![format!("{number}. {}{optional}", ask.prompt)];
    rows.extend(context(ask));
    let choice = |id: &str, label: &str, description: &Option<String>| {
        format!(
            "- {label}{} [{}]",
            description.as_ref().map(|text| format!(": {text}")).unwrap_or_default(),
            Value::from(id)
        )
    };
    match &ask.kind {
        Kind::Select(select) => {
            for option in &select.options {
                let typed = if option.free_text {
                    r#" (put what they say in "meta": {"freeText": …})"#
                } else {
                    ""
                };
                rows.push(choice(&option.id, &option.label, &option.description) + typed);
                rows.extend(
                    option.preview.as_ref().map(|preview| format!("  {}", preview.replace('\n', "\n  "))),
                );
            }
        }
        Kind::Rank(rank) => {
            rows.extend(rank.items.iter().map(|it| choice(&it.id, &it.label, &it.description)))
        }
        Kind::CodeDiff(diff) => {
            rows.extend(hunks(diff).map(|(id, _, text)| format!("[{}] {text}", Value::from(id))))
        }
        _ => {}
    }
    rows.extend(suggestion(ask));
    rows.push(format!(
        "(id {}, type {}; value: {})",
        Value::from(ask.id.as_str()),
        ask.kind.name(),
        shape(&ask.kind)
    ));
    rows.join("\n").replace('\n', "\n   ")
}

/// Each hunk's id, its place, and that place followed by its lines.
pub(super) fn hunks(diff: &CodeDiffSpec) -> impl Iterator<Item = (&str, String, String)> {
    diff.files.iter().flat_map(|file| {
        file.hunks.iter().map(|hunk| {
            let place = place(file, hunk);
            let mut text = place.clone();
            for line in lines(hunk) {
                let _ = write!(text, "\n{}", line.unified(hunk));
            }
            (hunk.id.as_str(), place, text)
        })
    })
}

/// The file, what else happens to it, and the hunk's header.
pub fn place(file: &DiffFile, hunk: &Hunk) -> String {
    let note = file.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
    reveal(format!("{}{note} {}", file.path, hunk.header.as_deref().unwrap_or_default()).trim_end())
}

/// The paragraphs that go under a prompt.
pub fn context(ask: &Ask) -> Vec<String> {
    let link = ask.meta.link.as_deref().map(reveal);
    [ask.help.clone(), ask.meta.details.clone(), link, hint(&ask.kind)].into_iter().flatten().collect()
}

/// What a person must know to answer where no widget shows it: bounds, units, labels, consequences.
fn hint(kind: &Kind) -> Option<String> {
    let mut parts = Vec::new();
    if let Some(range) = kind.as_number() {
        parts.extend(range.bounds(DecimalMark::Point).map(|bounds| bounds.to_string()));
        parts.extend(range.unit.map(|unit| format!("Unit: {unit}.")));
    }
    match kind {
        Kind::Text(text) => {
            parts.extend(
                text.format.map(|format| Text::TextFormat.with("example", format.example()).to_string()),
            );
            parts.extend(text.min_len.map(|min| format!("At least {min} characters.")));
            parts.extend(text.max_len.map(|max| format!("At most {max} characters.")));
            parts.extend(
                text.pattern.as_ref().map(|pattern| Text::TextPattern.with("pattern", pattern).to_string()),
            );
        }
        Kind::Select(select) if select.multiple => {
            parts.push(select.bounds().unwrap_or(Text::ChooseAny.into()).to_string())
        }
        Kind::Confirm(confirm) => {
            for (word, label) in [("Yes", &confirm.affirm), ("No", &confirm.deny)] {
                parts.extend(label.as_ref().map(|label| format!("{word}: {label}.")));
            }
            parts.extend(confirm.consequence.as_ref().map(|text| format!("What will happen: {text}")));
        }
        Kind::Number(number) if number.integer => parts.push("Whole numbers only.".to_owned()),
        Kind::Rating(rating) => {
            for (value, label) in [(1, &rating.labels.min), (rating.max, &rating.labels.max)] {
                parts.extend(label.as_ref().map(|label| format!("{value}: {label}.")));
            }
        }
        Kind::Date(date) => {
            parts.extend(date.bounds(&|bound| bound.to_string()).map(|bounds| bounds.to_string()))
        }
        Kind::Rank(_) => parts.push("First is highest.".to_owned()),
        Kind::Color(color) if !color.palette.is_empty() => {
            let palette: Vec<&str> = color.palette.iter().map(SafeColor::as_str).collect();
            parts.push(format!(
                "One of {}{}.",
                palette.join(", "),
                if color.allow_custom { ", or another" } else { "" }
            ));
        }
        _ => {}
    }
    (!parts.is_empty()).then(|| parts.join(" "))
}

/// The agent's guess as a sentence, in labels and never in ids.
pub fn suggestion(ask: &Ask) -> Option<String> {
    let labels = |label: &dyn Fn(usize) -> String, picks: &[usize]| {
        picks.iter().map(|&at| label(at)).collect::<Vec<_>>().join(", ")
    };
    let words = match (&ask.kind, ask.suggestion.as_ref()?) {
        (Kind::Select(select), Input::Picks(picks)) => labels(&|at| select.options[at].label.clone(), picks),
        (Kind::Rank(rank), Input::Picks(picks)) => labels(&|at| rank.items[at].label.clone(), picks),
        (Kind::Color(color), Input::Picks(picks)) => {
            labels(&|at| color.palette[at].as_str().to_owned(), picks)
        }
        (_, Input::Flag(yes)) => Message::from(if *yes { Text::Yes } else { Text::No }).to_string(),
        (_, Input::Number(number)) => DecimalMark::Point.write(*number),
        (_, guess @ Input::Verdicts(_)) => Text::HunksSummary
            .with("accepted", guess.count(true))
            .with("rejected", guess.count(false))
            .to_string(),
        (_, guess) => guess.text().to_owned(),
    };
    Some(format!("Suggested: {words}"))
}

fn shape(kind: &Kind) -> &'static str {
    match kind {
        Kind::Text(_) | Kind::Unknown(_) => "a string",
        Kind::Select(select) if select.multiple => "a list of the ids in brackets",
        Kind::Select(_) => "one of the ids in brackets",
        Kind::Confirm(_) => "true or false",
        Kind::CodeDiff(_) => r#"{"accepted": [ids], "rejected": [ids]}, with every id in brackets once"#,
        Kind::Number(_) | Kind::Slider(_) => "a number",
        Kind::Rating(_) => "a whole number",
        Kind::Date(date) if date.time => r#"like "2027-01-31T09:30:00+01:00""#,
        Kind::Date(_) => r#"like "2027-01-31""#,
        Kind::Rank(_) => "a list of all the ids in brackets, highest first",
        Kind::Color(_) => "a CSS colour",
    }
}
