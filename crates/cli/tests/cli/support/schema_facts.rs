//! A JSON Schema as a list of facts, so that two can be compared.
//!
//! An optional field gives `asks[].help?` and `asks[].help: string`, and a required one has no `?`.
//! A spec is named for its type: `ask_text.spec.minLen?`. `/tests/support/facts.ts` has the same notation.

use serde_json::{Value, json};

use super::requests::with;
use super::string;

pub fn schema_facts(schema: &Value, start: &str) -> Vec<String> {
    facts(schema, schema.clone(), start)
}

pub fn path_of(fact: &str) -> &str {
    fact.split_once(": ").map_or(fact.trim_end_matches('?'), |(path, _)| path)
}

/// The facts that `others` lacks, but for those at or under one of the `excused` paths.
pub fn missing<'a>(facts: &'a [String], others: &[String], excused: &[String]) -> Vec<&'a str> {
    let is_excused = |path: &str| {
        let mut rests = excused.iter().filter_map(|start| path.strip_prefix(start.as_str()));
        rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    let is_missing = |fact: &&String| !others.contains(fact) && !is_excused(path_of(fact));
    facts.iter().filter(is_missing).map(String::as_str).collect()
}

fn facts(root: &Value, mut own: Value, path: &str) -> Vec<String> {
    // A condition holds conditions, and a list holds asks.
    let is_nested = [".all[]", ".any[]", "ask_list.spec.items[]"].iter().any(|end| path.ends_with(end));
    let Some(keywords) = own.as_object_mut().filter(|_| !is_nested) else { return Vec::new() };
    let [reference, any_of, one_of] = ["$ref", "anyOf", "oneOf"].map(|keyword| keywords.remove(keyword));
    if let Some(reference) = reference {
        let name = string(&reference).rsplit('/').next().unwrap();
        return facts(root, merged(&own, &root["$defs"][name]), path);
    }
    if let Some(parts) = any_of.or(one_of) {
        return items(&parts).iter().flat_map(|part| facts(root, merged(&own, part), path)).collect();
    }
    if let Some(words) = own.get("const").map(|word| json!([word])).or(own.get("enum").cloned()) {
        return items(&words).iter().map(|word| format!("{path}: {word}")).collect();
    }
    match own["type"].as_str() {
        Some("array") => facts(root, own["items"].clone(), &format!("{path}[]")),
        Some("object") => field_facts(root, &own, path),
        _ => {
            let fact = |name: &Value| format!("{path}: {}", string(name).replace("integer", "number"));
            items(&own["type"]).iter().map(fact).collect()
        }
    }
}

fn field_facts(root: &Value, object: &Value, path: &str) -> Vec<String> {
    let mut all = Vec::new();
    for (name, field) in object["properties"].as_object().into_iter().flatten() {
        let inner = match object["properties"]["type"]["const"].as_str() {
            Some(ask_type) if name == "spec" => format!("{ask_type}.spec"),
            _ if path.is_empty() => name.clone(),
            _ => format!("{path}.{name}"),
        };
        let is_required = items(&object["required"]).contains(&json!(name));
        all.push(if is_required { inner.clone() } else { format!("{inner}?") });
        all.extend(facts(root, field.clone(), &inner));
    }
    all.extend(facts(root, object["additionalProperties"].clone(), &format!("{path}.*")));
    all
}

fn merged(own: &Value, part: &Value) -> Value {
    let properties = |schema: &Value| schema.get("properties").cloned().unwrap_or(json!({}));
    let both = json!({
        "properties": with(properties(own), properties(part)),
        "required": Value::from([items(&own["required"]), items(&part["required"])].concat()),
    });
    with(with(own.clone(), part.clone()), both)
}

/// A keyword that may be absent, one value, or a list.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(items) => items,
        one => std::slice::from_ref(one),
    }
}
