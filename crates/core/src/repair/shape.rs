//! What belongs where in a request, and mending values of the wrong JSON type.

use serde_json::Value;

use super::{note, unquote};
use crate::json::{self, Log, object};

pub(super) type Fields = &'static [(&'static str, Shape)];

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Any,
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
    // A label may well look like JSON.
    let is_quoted_choice =
        matches!(shape, Choice(_)) && value.as_str().is_some_and(|text| text.contains("\"label\""));
    if is_quoted_choice || matches!(shape, List(_) | Object(_) | Each(_)) {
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
