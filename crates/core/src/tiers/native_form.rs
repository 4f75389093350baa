//! One ask as an MCP elicitation form, and what was filled in as a value.

use serde_json::{Map, Value, json};

use super::relay::{context, hunks, suggestion};
use crate::Ask;
use crate::kinds::{Kind, NumberSpec, SelectSpec};
use crate::numeral::to_json;

const FIELD: &str = "value";
pub(super) const TYPED_FIELD: &str = "text";

/// The `{message, requestedSchema}` for an ask. Nothing has a default, so nothing is preselected.
///
/// `has_titled_enums` is true from protocol 2025-11-25, which also brought the multi-select.
pub(super) fn form(ask: &Ask, has_titled_enums: bool) -> (String, Value) {
    let mut message = [vec![ask.prompt.clone()], context(ask)].concat();
    let one_of = |choices: Vec<(&str, String)>| match has_titled_enums {
        true => json!({ "type": "string", "oneOf": titled(choices) }),
        false => {
            let (ids, labels): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
            json!({ "type": "string", "enum": ids, "enumNames": labels })
        }
    };
    let single = |schema: Value| vec![(FIELD.to_owned(), ask.prompt.clone(), schema)];
    let check_box =
        |prefix: &str, at: usize, title: String| (numbered(prefix, at), title, json!({ "type": "boolean" }));
    let mut is_required = true;
    let fields = match (&ask.kind, ask.kind.as_number()) {
        (_, Some(range)) => single(number(&range)),
        (Kind::Text(text), _) => {
            single(json!({ "type": "string", "minLength": text.min_len, "maxLength": text.max_len }))
        }
        (Kind::Select(select), _) if !select.multiple => single(one_of(options(select))),
        (Kind::Select(select), _) if has_titled_enums => {
            let items = json!({ "anyOf": titled(options(select)) });
            single(json!({ "type": "array", "items": items, "minItems": select.min, "maxItems": select.max }))
        }
        (Kind::Select(select), _) => {
            is_required = false;
            options(select)
                .into_iter()
                .enumerate()
                .map(|(at, (_, label))| check_box("option", at, label))
                .collect()
        }
        (Kind::Confirm(_), _) => single(json!({ "type": "boolean" })),
        (Kind::CodeDiff(diff), _) => {
            message.extend(
                hunks(diff).enumerate().map(|(at, (_, _, text))| format!("Change {}: {text}", at + 1)),
            );
            hunks(diff)
                .enumerate()
                .map(|(at, (_, place, _))| {
                    check_box("hunk", at, format!("Accept change {}: {place}", at + 1))
                })
                .collect()
        }
        (Kind::Date(date), _) => {
            single(json!({ "type": "string", "format": if date.time { "date-time" } else { "date" } }))
        }
        (Kind::Rank(rank), _) => {
            let place = one_of(
                rank.items.iter().map(|it| (it.id.as_str(), label(&it.label, &it.description))).collect(),
            );
            (0..rank.items.len())
                .map(|at| (numbered("place", at), format!("Place {}", at + 1), place.clone()))
                .collect()
        }
        (Kind::Color(color), _) if !color.allow_custom => single(one_of(
            color.palette.iter().map(|color| (color.as_str(), color.as_str().to_owned())).collect(),
        )),
        _ => single(json!({ "type": "string" })),
    };
    message.extend(suggestion(ask));

    let mut properties = Map::new();
    for (name, title, mut schema) in fields {
        schema["title"] = title.into();
        schema.as_object_mut().into_iter().for_each(|schema| schema.retain(|_, value| !value.is_null()));
        properties.insert(name, schema);
    }
    let required: Vec<String> = properties.keys().filter(|_| is_required).cloned().collect();
    if let Kind::Select(select) = &ask.kind {
        let previews = select
            .options
            .iter()
            .filter_map(|option| Some(format!("{}:\n{}", option.label, option.preview.as_ref()?)));
        message.extend(previews);
        if let Some(row) = select.options.iter().find(|option| option.free_text) {
            let title = format!("Your answer, if you chose “{}”", row.label);
            properties.insert(TYPED_FIELD.to_owned(), json!({ "type": "string", "title": title }));
        }
    }
    (message.join("\n\n"), json!({ "type": "object", "properties": properties, "required": required }))
}

/// The value that a filled-in form stands for, not yet checked, or what it lacks.
pub(super) fn value(ask: &Ask, content: &Value) -> Result<Value, String> {
    let field = |prefix: &str, at: usize| content.get(numbered(prefix, at));
    let value = match &ask.kind {
        Kind::Select(select) if select.multiple && content.get(FIELD).is_none() => {
            let ticks: Vec<_> = (0..select.options.len()).map(|at| field("option", at)?.as_bool()).collect();
            let ticked = select.options.iter().zip(&ticks).filter(|(_, tick)| **tick == Some(true));
            ticks.iter().any(Option::is_some).then(|| ticked.map(|(option, _)| option.id.as_str()).collect())
        }
        Kind::CodeDiff(diff) => {
            let mut lists = [Vec::new(), Vec::new()];
            for (at, hunk) in diff.hunks().enumerate() {
                let verdict = field("hunk", at).and_then(Value::as_bool);
                let verdict = verdict.ok_or_else(|| format!("Accept or reject change {}.", at + 1))?;
                lists[usize::from(verdict)].push(hunk.id.as_str());
            }
            Some(json!({ "accepted": lists[1], "rejected": lists[0] }))
        }
        Kind::Rank(rank) => (0..rank.items.len()).map(|at| field("place", at).cloned()).collect(),
        _ => content
            .get(FIELD)
            .filter(|value| value.as_str().is_none_or(|text| !text.trim().is_empty()))
            .cloned(),
    };
    value.ok_or_else(|| "Fill in the form, or decline it.".to_owned())
}

fn numbered(prefix: &str, at: usize) -> String {
    format!("{prefix}{}", at + 1)
}

fn label(label: &str, description: &Option<String>) -> String {
    description.as_ref().map_or_else(|| label.to_owned(), |description| format!("{label}: {description}"))
}

fn options(select: &SelectSpec) -> Vec<(&str, String)> {
    select
        .options
        .iter()
        .map(|option| (option.id.as_str(), label(&option.label, &option.description)))
        .collect()
}

fn titled(choices: Vec<(&str, String)>) -> Value {
    choices.into_iter().map(|(id, title)| json!({ "const": id, "title": title })).collect()
}

fn number(range: &NumberSpec) -> Value {
    let (name, min, max) = match range.integer {
        true => ("integer", range.min.map(f64::ceil), range.max.map(f64::floor)),
        false => ("number", range.min, range.max),
    };
    // A bound too large for a client's integers is left to our own check.
    let [min, max] =
        [min, max].map(|bound| bound.map(to_json).filter(|bound| !range.integer || bound.is_i64()));
    json!({ "type": name, "minimum": min, "maximum": max })
}
