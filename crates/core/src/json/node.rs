use std::collections::HashMap;
use std::collections::hash_map::Entry;

use serde_json::{Map, Value};

use super::log::Log;
use super::quote::{describe, pointer, quote, quote_some};

/// An enum that is written as one of a few words.
pub trait Keyword: Copy + 'static {
    /// The words, in the order of the variants.
    const WORDS: &[&str];
    /// The variants.
    const VALUES: &[Self];
}

/// Declares a public enum together with its words.
macro_rules! keywords {
    ($(#[$attr:meta])* $name:ident { $($(#[$variant_attr:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$attr])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, schemars::JsonSchema)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_attr])* #[schemars(rename = $word)] $variant,)+
        }

        impl $name {
            /// The word that stands for this in JSON.
            pub fn as_str(self) -> &'static str {
                <Self as $crate::json::Keyword>::WORDS[self as usize]
            }

            /// Every word, in the order of the variants.
            pub fn words() -> &'static [&'static str] {
                <Self as $crate::json::Keyword>::WORDS
            }

            /// The value that a word stands for.
            pub fn from_word(word: &str) -> Option<Self> {
                use $crate::json::Keyword;
                Self::WORDS.iter().position(|known| *known == word).map(|at| Self::VALUES[at])
            }
        }

        impl $crate::json::Keyword for $name {
            const WORDS: &[&str] = &[$($word),+];
            const VALUES: &[Self] = &[$(Self::$variant),+];
        }
    };
}
pub(crate) use keywords;

/// A value and its place. A getter that returns `None` has logged why.
#[derive(Clone)]
pub struct Node<'a> {
    /// The JSON at this place.
    pub value: &'a Value,
    /// The place, as a JSON Pointer.
    pub path: String,
    /// Where its problems go.
    pub log: &'a Log,
}

impl Log {
    /// The whole document, to read into this log.
    pub fn root<'a>(&'a self, value: &'a Value) -> Node<'a> {
        Node { value, path: String::new(), log: self }
    }
}

impl<'a> Node<'a> {
    /// Logs an error here.
    pub fn error(&self, message: &str) {
        self.log.error(&self.path, message);
    }

    /// Logs a warning here.
    pub fn warn(&self, message: &str) {
        self.log.warn(&self.path, message);
    }

    /// An error, except to a panel, which can do without the value.
    pub(crate) fn error_unless_panel(&self, message: &str) {
        if self.log.for_panel { self.warn(message) } else { self.error(message) }
    }

    /// Logs that this is not `what`, as in "a list".
    pub fn expected(&self, what: &str) {
        self.error(&format!("expected {what}, found {}", describe(self.value)));
    }

    fn or_expected<T>(&self, found: Option<T>, what: &str) -> Option<T> {
        if found.is_none() {
            self.expected(what);
        }
        found
    }

    /// The string that this must be.
    pub fn str(&self) -> Option<&'a str> {
        self.or_expected(self.value.as_str(), "a string")
    }

    /// The same for one that must not be empty.
    pub fn filled_str(&self) -> Option<&'a str> {
        self.or_expected(self.value.as_str().filter(|text| !text.is_empty()), "a non-empty string")
    }

    /// The boolean that this must be.
    pub fn bool(&self) -> Option<bool> {
        self.or_expected(self.value.as_bool(), "true or false")
    }

    /// The number that this must be.
    pub fn number(&self) -> Option<f64> {
        self.or_expected(self.value.as_f64(), "a number")
    }

    /// As in JSON Schema, `5.0` is whole. Very large values saturate.
    pub(crate) fn integer(&self) -> Option<i64> {
        let whole = self.value.as_f64().filter(|number| number.fract() == 0.0);
        self.or_expected(whole, "a whole number").map(|number| number as i64)
    }

    pub(crate) fn integer_from(&self, least: i64) -> Option<usize> {
        let number = Some(self.integer()?).filter(|number| *number >= least);
        let number = self.or_expected(number, &format!("a whole number of {least} or more"))?;
        Some(usize::try_from(number).unwrap_or(usize::MAX))
    }

    /// The object that this must be.
    pub fn object(self) -> Option<Object<'a>> {
        let map = self.or_expected(self.value.as_object(), "an object")?;
        Some(Object { node: self, map })
    }

    /// The items of the list that this must be.
    pub fn items(&self) -> Option<impl ExactSizeIterator<Item = Node<'a>>> {
        let items = self.or_expected(self.value.as_array(), "a list")?;
        Some(items.iter().enumerate().map(|(index, value)| Node {
            value,
            path: below(&self.path, &index.to_string()),
            log: self.log,
        }))
    }

    /// The items of a list of `least` to `most` things. A longer list is not looked into.
    pub fn list(&self, things: &str, least: usize, most: usize) -> Vec<Node<'a>> {
        let Some(items) = self.items() else { return Vec::new() };
        let count = items.len();
        if count > most {
            self.error(&format!("{count} {things} are over the limit of {most}; split them up"));
            return Vec::new();
        }
        if count < least {
            self.error(&format!("expected {least} or more {things}, found {count}"));
        }
        items.collect()
    }

    /// One of the words that the spec's schema allows. A later spec may allow more.
    pub(crate) fn keyword<K: Keyword>(&self) -> Option<K> {
        self.word(K::WORDS, Self::unknown_word).map(|at| K::VALUES[at])
    }

    /// One of the words of an advisory field, where any other is ignored.
    pub fn advisory_keyword<K: Keyword>(&self) -> Option<K> {
        self.word(K::WORDS, Self::warn).map(|at| K::VALUES[at])
    }

    pub(crate) fn unknown_word(&self, message: &str) {
        if self.log.later_spec.get() { self.warn(message) } else { self.error_unless_panel(message) }
    }

    /// The position of this string among `words`. Any other is logged through `complain`.
    pub fn word(&self, words: &[&str], complain: fn(&Self, &str)) -> Option<usize> {
        let word = self.str()?;
        let position = words.iter().position(|known| *known == word);
        if position.is_none() {
            complain(self, &format!("{} is not known; use one of {}", quote(word), quote_some(words)));
        }
        position
    }
}

/// Every value that is read gets a path, and `format!` would take a third of the reading.
fn below(path: &str, part: &str) -> String {
    let mut whole = String::with_capacity(path.len() + 1 + part.len());
    whole.push_str(path);
    whole.push('/');
    whole.push_str(part);
    whole
}

/// A [`Node`] that is an object.
pub struct Object<'a> {
    /// The object as a whole.
    pub node: Node<'a>,
    /// Its fields.
    pub map: &'a Map<String, Value>,
}

impl<'a> Object<'a> {
    // Keys are our own literals, so none needs a JSON Pointer escape.
    fn path_of(&self, key: &'static str) -> String {
        below(&self.node.path, key)
    }

    /// A field, if it is there.
    pub fn get(&self, key: &'static str) -> Option<Node<'a>> {
        // Most objects have a few fields, and comparing those is quicker than hashing.
        let value = match self.map.len() {
            ..=8 => self.map.iter().find(|(name, _)| *name == key)?.1,
            _ => self.map.get(key)?,
        };
        Some(Node { value, path: self.path_of(key), log: self.node.log })
    }

    /// Each field, whatever its key.
    pub fn fields(&self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        let node = |key, value| Node { value, path: pointer(&self.node.path, key), log: self.node.log };
        self.map.iter().map(move |(key, value)| (key.as_str(), node(key, value)))
    }

    /// A field that must be there. `example` is JSON for the error to show.
    pub fn require(&self, key: &'static str, example: &str) -> Option<Node<'a>> {
        let node = self.get(key);
        if node.is_none() {
            self.error_at(key, &format!("missing; add it, as in \"{key}\": {example}"));
        }
        node
    }

    /// Logs an error at a field, be it there or not.
    pub fn error_at(&self, key: &'static str, message: &str) {
        self.node.log.error(&self.path_of(key), message);
    }

    /// A field that is a string, if it is there.
    pub fn string(&self, key: &'static str) -> Option<String> {
        self.get(key)?.str().map(str::to_owned)
    }

    pub(crate) fn required_string(&self, key: &'static str, example: &str) -> String {
        self.require(key, example).and_then(|node| node.str()).unwrap_or_default().to_owned()
    }

    /// A text that askpanel adds to the spec. Others may use the key for something else.
    pub(crate) fn extension(&self, key: &'static str) -> Option<String> {
        let node = self.get(key)?;
        if !node.value.is_string() {
            node.warn(&format!("ignored: expected a string, found {}", describe(node.value)));
        }
        node.value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
    }

    /// A switch that askpanel adds to the spec.
    pub(crate) fn extension_flag(&self, key: &'static str) -> bool {
        let Some(node) = self.get(key) else { return false };
        if !node.value.is_boolean() {
            node.warn(&format!("ignored: expected true or false, found {}", describe(node.value)));
        }
        *node.value == true
    }

    pub(crate) fn extension_word<K: Keyword>(&self, key: &'static str) -> Option<K> {
        self.extension(key).and_then(|_| self.get(key)?.advisory_keyword())
    }

    /// A field that is a boolean, if it is there.
    pub fn flag(&self, key: &'static str) -> Option<bool> {
        self.get(key)?.bool()
    }

    /// A field that is a number, if it is there.
    pub fn number(&self, key: &'static str) -> Option<f64> {
        self.get(key)?.number()
    }

    /// A field that is an object, if it is there.
    pub fn object(&self, key: &'static str) -> Option<Object<'a>> {
        self.get(key)?.object()
    }
}

/// The ids seen so far, and where.
#[derive(Default)]
pub struct Ids<'a>(HashMap<&'a str, String>);

impl<'a> Ids<'a> {
    /// These ids, with no places.
    pub fn of(ids: &'a [String]) -> Self {
        Self(ids.iter().map(|id| (id.as_str(), String::new())).collect())
    }

    /// Reads the `id` of `owner`, and logs an error if it was seen before.
    pub fn claim(&mut self, owner: &Object<'a>) -> Option<&'a str> {
        self.claim_text(owner.require("id", "\"a-short-name\"")?, "id")
    }

    /// The same for another text that must be unique.
    pub fn claim_text(&mut self, node: Node<'a>, noun: &str) -> Option<&'a str> {
        let id = node.str()?;
        match self.0.entry(id) {
            Entry::Occupied(first) => {
                node.error(&format!(
                    "the {noun} {} is also at {}; each may appear once",
                    quote(id),
                    first.get()
                ));
            }
            Entry::Vacant(free) => drop(free.insert(node.path)),
        }
        Some(id)
    }

    /// Whether it has seen an id.
    pub fn contains(&self, id: &str) -> bool {
        self.0.contains_key(id)
    }
}
