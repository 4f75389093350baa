//! JSON together with its text, so that a call's numbers go back with every digit.

use askpanel_core::json::{self, Node, verbatim};
use askpanel_core::limits::MAX_CALLS;
use serde_json::Value;

/// A place in a request.
pub(super) struct Written<'a> {
    pub(super) node: Node<'a>,
    pub(super) json: String,
}

impl<'a> Written<'a> {
    /// `text` is what the request was parsed from, or empty.
    pub(super) fn root(node: Node<'a>, text: &str) -> Self {
        let [open, close] = if node.value.is_array() { ['[', ']'] } else { ['{', '}'] };
        let written = text.find(open).zip(text.rfind(close)).and_then(|(start, end)| text.get(start..=end));
        let written = written.filter(|written| json::parse(written).as_ref() == Ok(node.value));
        Self { json: written.map_or_else(|| node.value.to_string(), str::to_owned), node }
    }

    pub(super) fn value(&self) -> &'a Value {
        self.node.value
    }

    /// A member, unless it is absent or null.
    pub(super) fn get(&self, key: &str) -> Option<Self> {
        let value = self.value().get(key).filter(|value| !value.is_null())?;
        let node = Node { value, path: json::pointer(&self.node.path, key), log: self.node.log };
        Some(Self { node, json: verbatim::member(&self.json, key)? })
    }

    /// A member that must be there. `example` is JSON for the error to show.
    pub(super) fn require(&self, key: &'static str, example: &str) -> Option<Self> {
        let node = self.node.clone().object()?.require(key, example)?;
        Some(Self { node, json: verbatim::member(&self.json, key)? })
    }

    /// The same for a text that says something.
    pub(super) fn name(&self, key: &'static str, example: &str) -> Option<&'a str> {
        self.node.clone().object()?.require(key, example)?.filled_str()
    }

    /// The items of a list that has a call in each.
    pub(super) fn calls(&self) -> Option<Vec<Self>> {
        Some(self.with_texts(self.node.list("calls", 1, MAX_CALLS))).filter(|items| !items.is_empty())
    }

    /// The items of any list.
    pub(super) fn items(&self) -> Vec<Self> {
        self.with_texts(self.node.items().into_iter().flatten().collect())
    }

    fn with_texts(&self, nodes: Vec<Node<'a>>) -> Vec<Self> {
        nodes.into_iter().zip(verbatim::items(&self.json)).map(|(node, json)| Self { node, json }).collect()
    }

    /// Its JSON, as the arguments of a call. Some APIs hand those over as a string of JSON.
    pub(super) fn arguments(&self) -> String {
        let inner =
            self.value().as_str().filter(|inner| json::parse(inner).is_ok_and(|inner| inner.is_object()));
        inner.map_or(&*self.json, |inner| inner.trim_start_matches('\u{feff}').trim()).to_owned()
    }
}

/// An object from the JSON of its members. One that is `None` is left out.
pub(super) fn object<'a>(members: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let members =
        members.into_iter().filter_map(|(key, json)| Some(format!("{}:{}", Value::from(key), json?)));
    format!("{{{}}}", Vec::from_iter(members).join(","))
}

pub(super) fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(","))
}

/// The JSON of a member's value. `None` for null.
pub(super) fn json_of(value: impl Into<Value>) -> Option<String> {
    Some(value.into()).filter(|value| !value.is_null()).map(|value| value.to_string())
}
