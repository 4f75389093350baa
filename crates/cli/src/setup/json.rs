//! Changing JSON, with or without comments, and keeping all else as it was written.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::Value;

/// By this, askpanel knows its own hooks, wherever its program was.
pub(super) const HOOK_ARGUMENTS: &str = " hook claude";

/// Empty if nothing but `{}` is left.
pub(super) fn edit(
    text: &str,
    change: impl FnOnce(&CstObject) -> Result<(), String>,
) -> Result<String, String> {
    let options = ParseOptions {
        allow_comments: true,
        allow_loose_object_property_names: false,
        allow_trailing_commas: true,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let root = CstRootNode::parse(text, &options).map_err(|error| error.to_string())?;
    let object = root.object_value_or_create().ok_or("it is not an object")?;
    let before = object.to_serde_value();
    change(&object)?;
    Ok(match root.to_string() {
        _ if object.to_serde_value() == before => text.to_owned(),
        left if left.split_whitespace().collect::<String>() == "{}" => String::new(),
        new => new,
    })
}

fn section(owner: &CstObject, name: &str) -> Result<CstObject, String> {
    owner.object_value_or_create(name).ok_or_else(|| format!("{name:?} is not an object"))
}

fn remove(owner: &CstObject, name: &str) {
    owner.get(name).into_iter().for_each(|property| property.remove());
}

/// Sets or removes the server `askpanel`. Fields that the person has added to it stay.
pub(super) fn set_server(root: &CstObject, list: &str, server: Option<Value>) -> Result<(), String> {
    let Some(Value::Object(fields)) = server else {
        if let Some(servers) = root.object_value(list).filter(|servers| servers.get("askpanel").is_some()) {
            remove(&servers, "askpanel");
            if servers.properties().is_empty() {
                remove(root, list);
            }
        }
        return Ok(());
    };
    let ours = section(&section(root, list)?, "askpanel")?;
    for (name, value) in fields {
        match ours.get(&name) {
            Some(field) => field.set_value(input(value)),
            None => drop(ours.append(&name, input(value))),
        }
    }
    Ok(())
}

/// Replaces askpanel's hooks for one event of Claude Code with `group`.
pub(super) fn set_hooks(root: &CstObject, event: &str, group: Option<Value>) -> Result<(), String> {
    let is_ours = |hook: &CstNode| {
        hook.to_serde_value().is_some_and(|hook| {
            hook["command"]
                .as_str()
                .is_some_and(|command| command.contains("askpanel") && command.contains(HOOK_ARGUMENTS))
        })
    };
    let groups = root.object_value("hooks").and_then(|events| events.array_value(event));
    let (mut has_it, mut has_removed) = (false, false);
    for old in groups.iter().flat_map(|groups| groups.elements()) {
        let Some(hooks) = old.as_object().and_then(|old| old.array_value("hooks")) else { continue };
        let (ours, theirs): (Vec<_>, Vec<_>) = hooks.elements().into_iter().partition(is_ours);
        if !has_it && old.to_serde_value() == group {
            has_it = true;
        } else if !ours.is_empty() {
            has_removed = true;
            if theirs.is_empty() { old.remove() } else { ours.into_iter().for_each(CstNode::remove) }
        }
    }
    if let Some(group) = group.filter(|_| !has_it) {
        section(root, "hooks")?
            .array_value_or_create(event)
            .ok_or_else(|| format!("{event:?} is not a list"))?
            .append(input(group));
    } else if has_removed && groups.is_some_and(|groups| groups.elements().is_empty()) {
        let events = section(root, "hooks")?;
        remove(&events, event);
        if events.properties().is_empty() {
            remove(root, "hooks");
        }
    }
    Ok(())
}

fn input(value: Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text),
        Value::Array(items) => CstInputValue::Array(items.into_iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.into_iter().map(|(name, value)| (name, input(value))).collect())
        }
    }
}
