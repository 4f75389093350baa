//! Edits JSON settings, with or without comments, and keeps the rest of the text as it was written.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::Value;

use super::hooks::Hooks;
use super::user_flags;

/// Applies `change`, and returns the new text. That is empty if only `{}` is left.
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
        left if is_empty_json(&left) => String::new(),
        new => new,
    })
}

/// Returns whether an object or a list is empty and has no comments.
fn is_empty_json(json: &impl ToString) -> bool {
    ["{}", "[]"].contains(&json.to_string().split_whitespace().collect::<String>().as_str())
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
            if is_empty_json(&servers) {
                remove(root, list);
            }
        }
        return Ok(());
    };
    let ours = section(&section(root, list)?, "askpanel")?;
    for (name, value) in fields {
        let old = ours.get(&name).and_then(|field| field.to_serde_value()).unwrap_or_default();
        let value =
            if value.is_array() { user_flags::merge(&words(&value), &words(&old)).into() } else { value };
        match ours.get(&name) {
            Some(_) if old == value || user_flags::THEIRS_TO_SET.contains(&name.as_str()) => {}
            Some(field) => field.set_value(input(value)),
            None => drop(ours.append(&name, input(value))),
        }
    }
    Ok(())
}

fn words(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

pub(super) fn flags_of(hook: &Value) -> Option<String> {
    user_flags::hook_flags(hook["command"].as_str()?)
}

/// Returns the matchers of askpanel's hooks for one event of Claude Code.
pub(super) fn matchers(root: &CstObject, event: &str) -> Vec<String> {
    let settings = root.to_serde_value().unwrap_or_default();
    let groups = settings["hooks"][event].as_array().into_iter().flatten();
    let ours = groups
        .filter(|group| group["hooks"].as_array().into_iter().flatten().any(|hook| flags_of(hook).is_some()));
    ours.filter_map(|group| group["matcher"].as_str().map(str::to_owned)).collect()
}

/// Adds a word to the list at a path, or takes it out along with whatever is then empty.
pub(super) fn set_listed(
    owner: &CstObject,
    path: &[&str],
    word: &str,
    is_wanted: bool,
) -> Result<(), String> {
    let Some((name, below)) = path.split_first().filter(|(name, _)| is_wanted || owner.get(name).is_some())
    else {
        return Ok(());
    };
    let text_now =
        || owner.get(name).and_then(|field| field.value()).map(|value| value.to_string()).unwrap_or_default();
    let before = text_now();
    if below.is_empty() {
        let list = owner.array_value_or_create(name).ok_or_else(|| format!("{name:?} is not a list"))?;
        match list.elements().into_iter().find(|item| item.to_serde_value().is_some_and(|item| item == word))
        {
            None if is_wanted => drop(list.append(input(word.into()))),
            Some(item) if !is_wanted => item.remove(),
            _ => {}
        }
    } else {
        set_listed(&section(owner, name)?, below, word, is_wanted)?;
    }
    if text_now() != before && is_empty_json(&text_now()) {
        remove(owner, name);
    }
    Ok(())
}

/// Replaces askpanel's hooks, for any event. `wanted` gets the flags that the person has added to them.
///
/// Returns whether there were any before, or are now.
pub(super) fn set_hooks(root: &CstObject, wanted: impl FnOnce(&str) -> Hooks) -> Result<bool, String> {
    let old =
        root.to_serde_value().and_then(|settings| settings["hooks"].as_object().cloned()).unwrap_or_default();
    let old_hooks =
        old.values().filter_map(Value::as_array).flatten().filter_map(|group| group["hooks"].as_array());
    let old_flags = Vec::from_iter(old_hooks.flatten().filter_map(flags_of));
    let wanted = wanted(old_flags.iter().find(|flags| !flags.is_empty()).map_or("", String::as_str));
    // The new ones come first, so that the section is never empty on the way.
    for event in wanted.iter().map(|(event, _)| *event).chain(old.keys().map(String::as_str)) {
        let groups = wanted.iter().filter(|(name, _)| *name == event).map(|(_, group)| group.clone());
        set_hooks_of_event(root, event, groups.collect())?;
    }
    Ok(!old_flags.is_empty() || !wanted.is_empty())
}

fn set_hooks_of_event(root: &CstObject, event: &str, mut wanted: Vec<Value>) -> Result<(), String> {
    let is_ours = |hook: &CstNode| hook.to_serde_value().is_some_and(|hook| flags_of(&hook).is_some());
    let groups = root.object_value("hooks").and_then(|events| events.array_value(event));
    let mut has_removed = false;
    for old in groups.iter().flat_map(|groups| groups.elements()) {
        let Some(hooks) = old.as_object().and_then(|old| old.array_value("hooks")) else { continue };
        let (ours, theirs): (Vec<_>, Vec<_>) = hooks.elements().into_iter().partition(is_ours);
        if let Some(at) = wanted.iter().position(|group| old.to_serde_value().as_ref() == Some(group)) {
            wanted.remove(at);
        } else if !ours.is_empty() {
            has_removed = true;
            if theirs.is_empty() { old.remove() } else { ours.into_iter().for_each(CstNode::remove) }
        }
    }
    if !wanted.is_empty() {
        let list = section(root, "hooks")?
            .array_value_or_create(event)
            .ok_or_else(|| format!("{event:?} is not a list"))?;
        wanted.into_iter().for_each(|group| drop(list.append(input(group))));
    } else if has_removed && groups.is_some_and(|groups| is_empty_json(&groups)) {
        let events = section(root, "hooks")?;
        remove(&events, event);
        if is_empty_json(&events) {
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
