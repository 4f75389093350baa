//! A questionnaire's answers, as each agent expects them.

use askpanel_core::json::object;
use askpanel_core::kinds::Kind;
use serde_json::{Map, Value};

use super::agent::Agent;
use super::{pi, previews};
use crate::build::AskAndAnswer;

const DECLINED: &str = "User declined to answer questions";
const NO_ANSWER: &str = "(no answer)";

/// What the person said to one question.
struct Response<'a> {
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

impl<'a> Response<'a> {
    fn new(given: &AskAndAnswer<'a>, question: &'a Value) -> Self {
        let (ask, value) = (given.ask, given.value());
        let mut response = Self {
            question: &ask.prompt,
            id: &ask.id,
            has_options: false,
            is_multiple: false,
            labels: Vec::new(),
            typed: None,
            preview: None,
            note: given.note(),
        };
        // A question becomes a select, a confirm or a text.
        if let Kind::Select(select) = &ask.kind {
            (response.has_options, response.is_multiple) = (true, select.multiple);
            let input = ask.input_for(value).unwrap_or_default();
            for option in input.picks().iter().map(|at| &select.options[*at]) {
                if option.free_text {
                    response.typed = given.answer.and_then(|answer| answer.free_text());
                } else {
                    response.labels.push(&option.label);
                    response.preview =
                        previews::as_written(question, &option.label).filter(|_| !select.multiple);
                }
            }
        } else if let Some(yes) = value.as_bool() {
            response.labels.push(if yes { "Yes" } else { "No" });
        } else {
            response.typed = value.as_str();
        }
        response.typed = response.typed.map(str::trim).filter(|text| !text.is_empty());
        response
    }

    fn all(&self) -> Vec<&'a str> {
        self.labels.iter().copied().chain(self.typed).collect()
    }

    /// `None` if it was not answered.
    fn joined(&self) -> Option<String> {
        Some(self.all().join(", ")).filter(|text| !text.is_empty())
    }

    /// The same, where a comma in one of several choices cannot pass for the comma between two.
    fn listed(&self) -> Option<String> {
        let quoted = |text: &str| match self.is_multiple && text.contains([',', '"']) {
            true => Value::from(text).to_string(),
            false => text.to_owned(),
        };
        Some(Vec::from_iter(self.all().into_iter().map(quoted)).join(", ")).filter(|text| !text.is_empty())
    }

    /// The note, marked so that it cannot pass for an answer.
    fn marked_note(&self) -> Option<String> {
        self.note.map(|note| format!("user notes: {note}"))
    }

    /// The answer and the note in one text. `None` if there is neither.
    fn with_note(&self) -> Option<String> {
        match (self.listed(), self.marked_note()) {
            (answer, Some(note)) => Some(format!("{}. {note}", answer.as_deref().unwrap_or(NO_ANSWER))),
            (answer, None) => answer,
        }
    }
}

pub(super) fn reply(request: &Value, given: &[AskAndAnswer], agent: Agent) -> Value {
    let responses: Vec<Response> =
        given.iter().zip(0..).map(|(given, at)| Response::new(given, &request["questions"][at])).collect();
    let is_declined = responses.iter().all(|response| response.joined().is_none());
    let answers = match agent {
        Agent::Claude => return claude(request, &responses, is_declined),
        Agent::Codex => keyed(&responses, &|_, response| {
            Some((response.id.to_owned(), object(vec![("answers", codex(response))])))
        }),
        Agent::Gemini if is_declined => {
            return declined("User dismissed ask_user dialog without answering.", &responses).into();
        }
        Agent::Gemini => {
            keyed(&responses, &|at, response| Some((at.to_string(), response.with_note()?.into())))
        }
        Agent::Opencode if is_declined => {
            return declined("The user dismissed this question", &responses).into();
        }
        Agent::Opencode => responses.iter().map(opencode).collect(),
        Agent::Any | Agent::Pi if is_declined => {
            return pi::result(&declined(DECLINED, &responses), Vec::new(), None);
        }
        Agent::Any | Agent::Pi => return as_pi(&responses),
    };
    object(vec![("answers", answers)])
}

/// An agent's own words for a refusal, and then any notes.
fn declined(words: &str, responses: &[Response]) -> String {
    let add = |text: String, note| format!("{}. {note}", text.strip_suffix('.').unwrap_or(&text));
    responses.iter().filter_map(Response::marked_note).fold(words.to_owned(), add)
}

type KeyAndValue<'a> = &'a dyn Fn(usize, &Response) -> Option<(String, Value)>;

fn keyed(responses: &[Response], entry: KeyAndValue) -> Value {
    Value::Object(
        responses.iter().enumerate().filter_map(|(at, response)| entry(at, response)).collect::<Map<_, _>>(),
    )
}

fn as_pi(responses: &[Response]) -> Value {
    let mut text = "User has answered your questions:".to_owned();
    let mut details = Vec::new();
    for (at, response) in responses.iter().enumerate() {
        let Some(answer) = response.joined() else {
            text.extend(response.with_note().map(|note| format!(" \"{}\"={note}.", response.question)));
            continue;
        };
        text += &format!(" \"{}\"=\"{answer}\"", response.question);
        for (name, part) in [("selected preview", response.preview), ("user notes", response.note)] {
            text.extend(part.map(|part| format!(". {name}: {part}")));
        }
        text.push('.');

        let kind = if response.is_multiple {
            "multi"
        } else if response.typed.is_some() {
            "custom"
        } else {
            "option"
        };
        let mut detail = object(vec![
            ("questionIndex", at.into()),
            ("question", response.question.into()),
            ("kind", kind.into()),
            ("answer", answer.into()),
            ("preview", response.preview.into()),
            ("notes", response.note.into()),
        ]);
        if response.is_multiple {
            (detail["answer"], detail["selected"]) = (Value::Null, response.all().into());
        }
        details.push(detail);
    }
    pi::result(&(text + " You can now continue with the user's answers in mind."), details, None)
}

fn claude(request: &Value, responses: &[Response], is_declined: bool) -> Value {
    if is_declined {
        return object(vec![("behavior", "deny".into()), ("message", declined(DECLINED, responses).into())]);
    }
    let annotation = |_, response: &Response| {
        response.preview.or(response.note)?;
        Some((
            response.question.to_owned(),
            object(vec![("preview", response.preview.into()), ("notes", response.note.into())]),
        ))
    };
    let has_annotations = responses.iter().any(|response| response.preview.or(response.note).is_some());
    let input = object(vec![
        ("questions", request["questions"].clone()),
        (
            "answers",
            keyed(responses, &|_, response| Some((response.question.to_owned(), response.listed()?.into()))),
        ),
        ("annotations", has_annotations.then(|| keyed(responses, &annotation)).into()),
    ]);
    object(vec![("behavior", "allow".into()), ("updatedInput", input)])
}

fn codex(response: &Response) -> Value {
    let label = response
        .labels
        .first()
        .copied()
        .or(response.typed.filter(|_| response.has_options).and(Some("None of the above")));
    let notes = response.typed.into_iter().chain(response.note).map(|text| format!("user_note: {text}"));
    label.map(str::to_owned).into_iter().chain(notes).collect()
}

fn opencode(response: &Response) -> Value {
    response.all().into_iter().map(str::to_owned).chain(response.marked_note()).collect()
}
