//! What belongs where in a request, and mending values of the wrong JSON type.

use serde_json::Value;

use super::{note, unquote};
use crate::Report;
use crate::json::{self, Log, object};

pub(super) type Fields = &'static [(&'static str, Shape)];

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Text,
    Flag,
    Number,
    List(&'static Shape),
    Object(Fields),
    /// An object that may be given as its label.
    Choice(Fields),
    /// An object whose every field has one shape.
    Each(&'static Shape),
}

use Shape::{Choice, Each, Flag, List, Number, Object, Text};

pub(super) fn mend(value: &mut Value, shape: Shape, path: &str, log: &Log) {
    if matches!(shape, List(_) | Object(_) | Choice(_) | Each(_)) {
        unquote(value, path, log);
    }
    let literal = |text: &str| json::parse(&text.to_ascii_lowercase()).ok();
    let mended = match (shape, &*value) {
        (Text, Value::Number(number)) => Some((number.to_string().into(), "took the number as a string")),
        (Flag, Value::String(text)) => {
            literal(text).filter(Value::is_boolean).map(|flag| (flag, "took the string as true or false"))
        }
        (Number, Value::String(text)) => {
            literal(text).filter(Value::is_number).map(|number| (number, "took the string as a number"))
        }
        (List(_), Value::Object(_)) => {
            Some((Value::Array(vec![value.take()]), "wrapped the object in a list"))
        }
        (Choice(_), Value::String(_) | Value::Number(_)) => {
            Some((object(vec![("label", value.take())]), "took this as the label"))
        }
        _ => None,
    };
    if let Some((mended, what)) = mended {
        *value = mended;
        note(log, path, what);
    }
    match (shape, value) {
        (List(shape), Value::Array(items)) => {
            items
                .iter_mut()
                .enumerate()
                .for_each(|(at, item)| mend(item, *shape, &format!("{path}/{at}"), log));
        }
        (Each(shape), Value::Object(map)) => {
            map.iter_mut().for_each(|(key, field)| mend(field, *shape, &json::pointer(path, key), log));
        }
        (Object(fields) | Choice(fields), Value::Object(map)) => {
            for (key, shape) in fields {
                let path = format!("{path}/{key}");
                match map.get_mut(*key) {
                    Some(Value::Null) => {
                        map.shift_remove(*key);
                        note(log, &path, "dropped the null");
                    }
                    Some(field) => mend(field, *shape, &path, log),
                    None => {}
                }
            }
        }
        _ => {}
    }
}

pub(crate) fn mcp_form(request: &mut Value, log: &Log) {
    const TITLED: Shape = List(&Object(&[("title", Text)]));
    const FIELD: Shape = Object(&[
        ("title", Text),
        ("description", Text),
        ("format", Text),
        ("minLength", Number),
        ("maxLength", Number),
        ("minimum", Number),
        ("maximum", Number),
        ("minItems", Number),
        ("maxItems", Number),
        ("enumNames", List(&Text)),
        ("oneOf", TITLED),
        ("items", Object(&[("anyOf", TITLED)])),
    ]);
    const SCHEMA: Shape = Object(&[("properties", Each(&FIELD)), ("required", List(&Text))]);
    mend(request, Object(&[("requestedSchema", SCHEMA)]), "", log);
}

/// By the names of the fields that take them.
const EXAMPLES: &[(&str, &str)] = &[
    ("id", r#""region""#),
    ("prompt question message", r#""Which region?""#),
    ("type", r#""ask_text""#),
    ("label header title", r#""Europe""#),
    ("options items", r#"[{"id": "eu", "label": "Europe"}, {"id": "us", "label": "America"}]"#),
    ("asks", r#"[{"id": "go", "type": "ask_confirm", "prompt": "Deploy?", "spec": {}}]"#),
    (
        "questions",
        r#"[{"question": "Which region?", "header": "Region", "options": [{"label": "Europe"}, {"label": "America"}]}]"#,
    ),
    ("spec meta labels", "{}"),
    ("required multiple multiSelect multiline integer time allowCustom custom isSecret secret", "true"),
    ("min max step minLen maxLen", "5"),
    ("help description placeholder unit affirm deny consequence before after path", r#""some text""#),
];

/// A vague refusal sends a model into a loop of retries, so each error gets something to copy.
pub(crate) fn add_examples(mut report: Report) -> Report {
    for error in &mut report.errors {
        let key = error.path.rsplit('/').find(|part| part.parse::<usize>().is_err()).unwrap_or_default();
        let example = EXAMPLES.iter().find(|(keys, _)| keys.split(' ').any(|known| known == key));
        let needs_one = error.message.starts_with("expected") && !error.message.contains("such as");
        if let Some((_, example)) = example.filter(|_| needs_one) {
            error.message += &format!("; for example, \"{key}\": {example}");
        }
    }
    report
}
