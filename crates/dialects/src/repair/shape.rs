//! Repairs values of the wrong JSON type.

use askpanel_core::json::Shape::{self, Choice, Each, Flag, List, Number, Object, Text};
use askpanel_core::json::{self, Log, object};
use serde_json::Value;

use super::fields::log_repair;
use super::limits::most_under;
use super::text::unquote;

pub(super) fn repair_shape(value: &mut Value, shape: Shape, path: &str, log: &Log) {
    // A label may well look like JSON.
    let is_quoted_choice =
        matches!(shape, Choice(_)) && value.as_str().is_some_and(|text| text.contains("\"label\""));
    if is_quoted_choice || matches!(shape, List(_) | Object(_) | Each(_)) {
        unquote(value, path, log);
    }
    let literal = |text: &str| json::parse(&text.to_ascii_lowercase()).ok();
    let repaired = match (shape, &*value) {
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
    if let Some((repaired, what)) = repaired {
        *value = repaired;
        log_repair(log, path, what);
    }
    match (shape, value) {
        // It came inside a string, and is about to be refused.
        (List(_), Value::Array(items))
            if path.rsplit('/').next().and_then(most_under).is_some_and(|most| items.len() > most) => {}
        (List(shape), Value::Array(items)) => {
            items
                .iter_mut()
                .enumerate()
                .for_each(|(at, item)| repair_shape(item, *shape, &format!("{path}/{at}"), log));
        }
        (Each(shape), Value::Object(map)) => {
            map.iter_mut()
                .for_each(|(key, field)| repair_shape(field, *shape, &json::pointer(path, key), log));
        }
        (Object(fields) | Choice(fields), Value::Object(map)) => {
            for (key, shape) in fields.iter().filter(|(_, shape)| !matches!(shape, Shape::Any)) {
                let path = format!("{path}/{key}");
                match map.get_mut(*key) {
                    Some(Value::Null) => {
                        map.shift_remove(*key);
                        log_repair(log, &path, "dropped the null");
                    }
                    Some(field) => repair_shape(field, *shape, &path, log),
                    None => {}
                }
            }
        }
        _ => {}
    }
}
