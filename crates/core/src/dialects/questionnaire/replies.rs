//! A questionnaire's answers, as each agent expects them.

use serde_json::{Map, Value};

use super::pi;
use crate::dialects::Dialect;
use crate::dialects::build::Given;
use crate::json::{Log, object};
use crate::kinds::Kind;

const DECLINED: &str = "User declined to answer questions";

/// What the person said to one question.
struct Said<'a> {
    question: &'a str,
    id: &'a str,
    has_options: bool,
    is_multiple: bool,
    /// In option order.
    labels: Vec<&'a str>,
    typed: Option<&'a str>,
    /// That of a single choice.
    preview: Option<&'a str>,
    note: Option<&'a str>,
}

impl<'a> Said<'a> {
    fn new(given: &Given<'a>) -> Self {
        let (ask, value) = (given.ask, given.value());
        let mut said = Self {
            question: &ask.prompt,
            id: &ask.id,
            has_options: false,
            is_multiple: false,
            labels: Vec::new(),
            typed: None,
            preview: None,
            note: given.note(),
        };
        match &ask.kind {
            Kind::Select(select) => {
                (said.has_options, said.is_multiple) = (true, select.multiple);
                let input = ask.kind.check(&Log::default().root(value)).unwrap_or_default();
                for option in input.picks().iter().map(|at| &select.options[*at]) {
                    if option.free_text {
                        said.typed = given.answer.and_then(|answer| answer.free_text());
                    } else {
                        said.labels.push(&option.label);
                        said.preview = option.preview.as_deref().filter(|_| !select.multiple);
                    }
                }
            }
            Kind::Confirm(_) => said.labels.extend(value.as_bool().map(|yes| if yes { "Yes" } else { "No" })),
            _ => said.typed = value.as_str(),
        }
        said.typed = said.typed.map(str::trim).filter(|text| !text.is_empty());
        said
    }

    fn all(&self) -> Vec<&'a str> {
        self.labels.iter().copied().chain(self.typed).collect()
    }

    /// `None` if it was not answered.
    fn joined(&self) -> Option<String> {
        Some(self.all().join(", ")).filter(|text| !text.is_empty())
    }
}

pub(in crate::dialects) fn reply(request: &Value, given: &[Given], dialect: Dialect) -> Value {
    let said: Vec<Said> = given.iter().map(Said::new).collect();
    let is_declined = said.iter().all(|said| said.joined().is_none());
    let answers = match dialect {
        Dialect::Claude => return claude(request, &said, is_declined),
        Dialect::Codex => {
            keyed(&said, &|_, said| Some((said.id.to_owned(), object(vec![("answers", codex(said))]))))
        }
        Dialect::Gemini if is_declined => return "User dismissed ask_user dialog without answering.".into(),
        Dialect::Gemini => keyed(&said, &|at, said| Some((at.to_string(), said.joined()?.into()))),
        Dialect::Opencode if is_declined => return "The user dismissed this question".into(),
        Dialect::Opencode => said.iter().map(Said::all).collect(),
        _ if is_declined => return pi::result(DECLINED, Vec::new(), None),
        _ => return as_pi(&said),
    };
    object(vec![("answers", answers)])
}

type Entry<'a> = &'a dyn Fn(usize, &Said) -> Option<(String, Value)>;

fn keyed(said: &[Said], entry: Entry) -> Value {
    Value::Object(said.iter().enumerate().filter_map(|(at, said)| entry(at, said)).collect::<Map<_, _>>())
}

fn as_pi(said: &[Said]) -> Value {
    let mut text = "User has answered your questions:".to_owned();
    let mut details = Vec::new();
    for (at, said) in said.iter().enumerate() {
        let Some(answer) = said.joined() else { continue };
        text += &format!(" \"{}\"=\"{answer}\"", said.question);
        for (name, part) in [("selected preview", said.preview), ("user notes", said.note)] {
            text.extend(part.map(|part| format!(". {name}: {part}")));
        }
        text.push('.');

        let kind = if said.is_multiple {
            "multi"
        } else if said.typed.is_some() {
            "custom"
        } else {
            "option"
        };
        let mut detail = object(vec![
            ("questionIndex", at.into()),
            ("question", said.question.into()),
            ("kind", kind.into()),
            ("answer", answer.into()),
            ("preview", said.preview.into()),
        ]);
        if said.is_multiple {
            (detail["answer"], detail["selected"]) = (Value::Null, said.all().into());
        }
        details.push(detail);
    }
    pi::result(&(text + " You can now continue with the user's answers in mind."), details, None)
}

fn claude(request: &Value, said: &[Said], is_declined: bool) -> Value {
    if is_declined {
        let notes: String =
            said.iter().filter_map(|said| Some(format!(". user notes: {}", said.note?))).collect();
        return object(vec![("behavior", "deny".into()), ("message", format!("{DECLINED}{notes}").into())]);
    }
    let annotation = |_, said: &Said| {
        said.preview.or(said.note)?;
        Some((
            said.question.to_owned(),
            object(vec![("preview", said.preview.into()), ("notes", said.note.into())]),
        ))
    };
    let has_annotations = said.iter().any(|said| said.preview.or(said.note).is_some());
    let input = object(vec![
        ("questions", request["questions"].clone()),
        ("answers", keyed(said, &|_, said| Some((said.question.to_owned(), said.joined()?.into())))),
        ("annotations", has_annotations.then(|| keyed(said, &annotation)).into()),
    ]);
    object(vec![("behavior", "allow".into()), ("updatedInput", input)])
}

fn codex(said: &Said) -> Value {
    let label = said
        .labels
        .first()
        .copied()
        .or(said.typed.filter(|_| said.has_options).and(Some("None of the above")));
    let note = said.note.filter(|_| said.joined().is_some());
    let notes = said.typed.into_iter().chain(note).map(|text| format!("user_note: {text}"));
    label.map(str::to_owned).into_iter().chain(notes).collect()
}
