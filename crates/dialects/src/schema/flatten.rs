//! Schemas as pydantic and zod write them, brought to the flat form of the MCP spec.
//!
//! A flat schema has no `$ref`, no `allOf` and no null. Its choices are a list of `{const, title?}` under `oneOf`,
//! unless they were in a form that the spec has. Patterns beyond the first are a list under [`MORE_PATTERNS`].

use std::collections::HashMap;
use std::mem::take;

use askpanel_core::json::{Node, object, pointer, quote};
use serde_json::{Map, Value};

use crate::build::{non_blank, target};

pub(crate) const MORE_PATTERNS: &str = "morePatterns";

/// References may run in a circle, or double at each level.
const MOST_STEPS: usize = 50_000;
const MOST_LEVELS: usize = 16;

/// Of these, the outer schema's words win. Any other keyword must be the same wherever it is given.
const ANNOTATIONS: [&str; 6] = ["title", "description", "default", "examples", "id", "$id"];

type Schema = Map<String, Value>;

struct Flattener<'a> {
    root: &'a Value,
    steps_left: usize,
    /// Whether the field at hand has alternatives that are not asked.
    has_narrowed: bool,
}

/// The form's schema, with each of its fields flat. One that `is_nested` names is left empty.
pub(crate) fn form(root: Node, is_nested: &dyn Fn(&str) -> bool) -> Value {
    let mut flattener = Flattener { root: root.value, steps_left: MOST_STEPS, has_narrowed: false };
    let mut form = match flattener.merged(root.value, 0) {
        Ok(form) => form,
        Err(reason) => {
            root.error(&reason);
            Schema::new()
        }
    };
    let mut borrowed_titles: HashMap<String, Vec<(&String, &mut Value)>> = HashMap::new();
    for (name, field) in form.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        let node = Node { path: pointer(&format!("{}/properties", root.path), name), ..root.clone() };
        if is_nested(name) {
            *field = Schema::new().into();
            continue;
        }
        let has_own_title = field.get("title").is_some();
        *field = match flattener.field(field, 0) {
            Ok(flat) => flat.into(),
            Err(reason) => {
                node.error(&reason);
                // One complaint about a field is enough.
                object(vec![("type", "string".into())])
            }
        };
        if take(&mut flattener.has_narrowed) {
            node.warn("a form asks for one kind of value, so the other alternatives are not offered");
        }
        if let Some(title) = non_blank(&field["title"]).filter(|_| !has_own_title).map(str::to_owned) {
            borrowed_titles.entry(title).or_default().push((name, field));
        }
    }
    // Fields of one enum all get its title from pydantic, and could not be told apart.
    for (title, fields) in borrowed_titles.into_iter().filter(|(_, fields)| fields.len() > 1) {
        for (name, field) in fields {
            field["title"] = format!("{title} ({name})").into();
        }
    }
    form.into()
}

/// One flat schema, unless it has alternatives that a field would not offer.
pub(crate) fn field(schema: &Value, root: &Value) -> Option<Value> {
    // A call may have thousands of arguments.
    let mut flattener = Flattener { root, steps_left: MOST_STEPS / 100, has_narrowed: false };
    flattener.field(schema, 0).ok().filter(|_| !flattener.has_narrowed).map(Value::from)
}

/// Whether the schema has a flat form, if need be with only one of its alternatives.
pub(crate) fn narrowed_field(schema: &Value, root: &Value) -> Option<Value> {
    Flattener { root, steps_left: MOST_STEPS / 100, has_narrowed: false }
        .field(schema, 0)
        .ok()
        .map(Value::from)
}

/// A schema together with what its `$ref` and `allOf` say. `None` if they cannot be joined.
pub(crate) fn merged(schema: &Value, root: &Value) -> Option<Value> {
    Flattener { root, steps_left: MOST_STEPS / 100, has_narrowed: false }
        .merged(schema, 0)
        .ok()
        .map(Value::from)
}

impl Flattener<'_> {
    /// A schema together with what its `$ref` and `allOf` say.
    fn merged(&mut self, schema: &Value, level: usize) -> Result<Schema, String> {
        self.steps_left = self.steps_left.saturating_sub(1);
        if level > MOST_LEVELS || self.steps_left == 0 {
            return Err("its references run in a circle, or are too many; write the schema out".to_owned());
        }
        let mut own = schema.as_object().ok_or("expected a schema, as in {\"type\": \"string\"}")?.clone();
        let (reference, all) = (own.shift_remove("$ref"), own.shift_remove("allOf"));
        let target = reference.map(|reference| {
            let target = target(&reference, self.root);
            target.ok_or_else(|| format!("\"$ref\" {reference} leads nowhere in this schema; only one such as \"#/$defs/Name\" is followed"))
        });
        for part in target
            .transpose()?
            .into_iter()
            .chain(all.as_ref().and_then(Value::as_array).into_iter().flatten())
        {
            merge(&mut own, self.merged(part, level + 1)?)?;
        }
        Ok(own)
    }

    fn field(&mut self, schema: &Value, level: usize) -> Result<Schema, String> {
        let mut field = self.merged(schema, level)?;
        for keyword in ["anyOf", "oneOf"] {
            if let Some(Value::Array(branches)) = field.get(keyword).cloned() {
                field.shift_remove(keyword);
                let narrowed = self.narrowed(keyword, &branches, level)?;
                merge(&mut field, narrowed)?;
            }
        }
        if let Some(Value::Array(types)) = field.get("type") {
            let mut names = types.iter().filter(|name| *name != "null");
            let first = names.next().cloned();
            self.has_narrowed |= names.next().is_some() && choices_of(&field).is_none();
            field.insert("type".to_owned(), first.unwrap_or_else(|| "null".into()));
        }
        if let Some(Value::Array(values)) = field.get_mut("enum") {
            values.retain(|value| !value.is_null());
        }
        if let Some(items) = field.get("items").filter(|items| items.is_object()) {
            let items = self.field(items, level + 1)?;
            field.insert("items".to_owned(), items.into());
        }
        Ok(field)
    }

    /// What a form can ask of a list of alternatives: all of their choices, or else one of them.
    fn narrowed(&mut self, keyword: &str, branches: &[Value], level: usize) -> Result<Schema, String> {
        let bare = |branch: &Value| {
            if branch.is_object() { branch.clone() } else { object(vec![("const", branch.clone())]) }
        };
        let branches = branches.iter().map(|branch| self.field(&bare(branch), level + 1));
        let mut branches = branches.collect::<Result<Vec<Schema>, String>>()?;
        branches.retain(|branch| {
            branch.get("type") != Some(&"null".into()) && branch.get("const") != Some(&Value::Null)
        });
        let choices: Option<Vec<Vec<Value>>> = branches.iter().map(choices).collect();
        match (choices, &branches[..]) {
            (_, [only]) if !only.contains_key("const") => Ok(only.clone()),
            (Some(choices), _) => Ok(Schema::from_iter([("oneOf".to_owned(), choices.concat().into())])),
            // Whatever fits one alternative fits `anyOf`. `oneOf` would need it to fit no other.
            (None, [first, ..]) if keyword == "anyOf" => {
                self.has_narrowed = true;
                Ok(branches.iter().find(|branch| choices_of(branch).is_none()).unwrap_or(first).clone())
            }
            (None, _) => Err(format!(
                "a form cannot ask for one of several kinds; give {keyword:?} one, or only choices"
            )),
        }
    }
}

fn choices_of(schema: &Schema) -> Option<&Value> {
    ["const", "oneOf", "enum"].into_iter().find_map(|key| schema.get(key))
}

/// The values that a flat schema lists, each as `{const, title?}`.
pub(crate) fn choices(schema: &Schema) -> Option<Vec<Value>> {
    let titled = |value: &Value, title: Option<&Value>| {
        object(vec![("const", value.clone()), ("title", title.and_then(non_blank).into())])
    };
    if let Some(only) = schema.get("const") {
        return Some(vec![titled(only, schema.get("title"))]);
    }
    let names = schema.get("enumNames").unwrap_or(&Value::Null);
    let listed = || {
        Some(
            schema
                .get("enum")?
                .as_array()?
                .iter()
                .zip(0..)
                .map(|(value, at)| titled(value, names.get(at)))
                .collect(),
        )
    };
    schema.get("oneOf").and_then(Value::as_array).cloned().or_else(listed)
}

fn merge(outer: &mut Schema, inner: Schema) -> Result<(), String> {
    for (key, value) in inner {
        match (key.as_str(), outer.get(&key)) {
            (_, Some(own)) if *own == value || ANNOTATIONS.contains(&key.as_str()) => {}
            ("pattern" | MORE_PATTERNS, Some(_)) => {
                if let Value::Array(more) = outer.entry(MORE_PATTERNS).or_insert(Value::Array(Vec::new())) {
                    more.extend(value.as_array().cloned().unwrap_or_else(|| vec![value]));
                }
            }
            ("required", Some(Value::Array(own))) if value.is_array() => {
                let names = own.iter().chain(value.as_array().into_iter().flatten()).cloned().collect();
                outer.insert(key, names);
            }
            ("properties", Some(Value::Object(own))) if value.is_object() => {
                let mut all = own.clone();
                for (name, field) in value.as_object().into_iter().flatten() {
                    let both = all
                        .get(name)
                        .map(|own| object(vec![("allOf", vec![own.clone(), field.clone()].into())]));
                    all.insert(name.clone(), both.unwrap_or_else(|| field.clone()));
                }
                outer.insert(key, all.into());
            }
            (_, Some(_)) => return Err(format!("it has two values for {}; give it one", quote(&key))),
            (_, None) => _ = outer.insert(key, value),
        }
    }
    Ok(())
}
