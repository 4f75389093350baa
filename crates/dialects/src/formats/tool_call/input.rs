//! The arguments of one call. What the person leaves alone goes back as it was written, so they are kept as text.

use std::collections::HashSet;
use std::sync::Arc;

use askpanel_core::conversion::{CallRules, Given};
use askpanel_core::json::{self, Node, verbatim};
use askpanel_core::limits::MAX_ASKS;
use askpanel_core::strings::{Message, Text};
use serde_json::Value;

use super::argument::Argument;
use crate::schema::{self, Fault, Survey};

#[derive(Debug, Default)]
pub(super) struct CallInput {
    pub(super) arguments: Vec<Arc<Argument>>,
    schema: Arc<Value>,
}

impl CallInput {
    /// `json` is the text of `input`. The ids of its asks start with `prefix`.
    pub(super) fn read(prefix: &str, input: &Node, json: &str, schema: Value) -> Option<Self> {
        let schema = Arc::new(schema);
        let arguments = match json.starts_with('{') {
            true => arguments(prefix, input, json, &schema)?,
            false => vec![Argument::new(
                prefix,
                None,
                Some(json.to_owned()),
                vec![&schema],
                Vec::new(),
                &schema,
                true,
            )],
        };
        Some(Self { arguments: arguments.into_iter().map(Arc::new).collect(), schema })
    }

    pub(super) fn json_after(&self, given: &[Given]) -> String {
        let mut members = Vec::new();
        for (argument, given) in self.arguments.iter().zip(given) {
            match (&argument.key, argument.json_after(*given)) {
                (None, Some(whole)) => return whole,
                (Some(key), Some(json)) => members.push(format!("{key}:{json}")),
                (_, None) => {}
            }
        }
        format!("{{{}}}", members.join(","))
    }

    /// The rules that cannot be checked, and that belong to no one argument.
    pub(super) fn unchecked(&self) -> Vec<String> {
        let parts = schema::parts(&self.schema);
        let of_arguments =
            parts.iter().flat_map(|part| part["properties"].as_object()).flat_map(|all| all.values());
        Survey::of(vec![&self.schema], &Vec::from_iter(of_arguments), &self.schema).unchecked
    }
}

impl CallRules for CallInput {
    fn check(&self, given: &[Given]) -> Result<(), Message> {
        let json = self.json_after(given);
        // Each argument has been parsed, so only their size or depth together can fail.
        let input = json::parse(&json).map_err(|_| Text::TextOverLimit)?;
        schema::check(&self.schema, &input, json.len(), &self.schema).map_err(Fault::in_words)
    }
}

/// Those of the input in their order, and then those that only its schema names.
fn arguments(prefix: &str, input: &Node, json: &str, root: &Arc<Value>) -> Option<Vec<Argument>> {
    let (members, mut names, parts) = (verbatim::members(json), HashSet::new(), schema::parts(root));
    for (key, _) in &members {
        if !names.insert(json::as_text(&json::parse(key).ok()?)) {
            input.error(&format!("the key {} is there twice; give it once", json::printable(key)));
        }
    }
    let branches = schema::branches(root);
    let absent: Vec<String> = schema::names(&parts)
        .chain(schema::required_at_times(&branches))
        .filter(|name| names.insert((*name).to_owned()))
        .map(|name| Value::from(name).to_string())
        .collect();
    let (count, most) = (members.len() + absent.len(), MAX_ASKS - 2);
    if count > most {
        input.error(&format!("{count} arguments are over the limit of {most}"));
        return None;
    }
    let required: HashSet<&str> = schema::required(&parts).collect();
    let argument = |(key, json): (&str, Option<String>)| {
        let name = json::as_text(&json::parse(key).unwrap_or_default());
        let [schemas, possible] = [&parts, &branches]
            .map(|parts| parts.iter().flat_map(|part| schema::of_member(part, &name)).collect());
        Argument::new(prefix, Some(key), json, schemas, possible, root, required.contains(name.as_str()))
    };
    let given = members.into_iter().map(|(key, json)| (key, Some(json)));
    Some(given.chain(absent.iter().map(|key| (key.as_str(), None))).map(argument).collect())
}
