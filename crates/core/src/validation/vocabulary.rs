//! What a reader of sets knows.

use crate::json::{Node, Object};
use crate::kinds::{ALL_TYPES, TextSpec, TypeReader};
use crate::model::condition;
use crate::{Ask, pattern};

/// What is said of something that askpanel knows, and that the vocabulary in use does not have.
pub(crate) const NOT_IN_VOCABULARY: &str = "this engine was built without it";

/// Gives asks their conditions. Each `when` comes with the position of its ask.
type ReadConditions = fn(&mut [Ask], &[(usize, Node)]);
/// Gives a text the rules of its `pattern` and its `format`, and returns those that cannot be checked.
type ReadPatterns = fn(&mut TextSpec, &Object) -> Vec<String>;

/// The things that a set may use. A set that uses any other is refused, and so is never checked less.
///
/// [`AskSet::from_value`](crate::AskSet::from_value) has the [full](Self::full) one. A program that names fewer
/// [`Term`]s is smaller, as the linker drops the code of the rest.
///
/// ```
/// use askpanel_core::json::Log;
/// use askpanel_core::kinds::ConfirmSpec;
/// use askpanel_core::{AskSet, Vocabulary};
/// use serde_json::json;
///
/// let only_confirms = Vocabulary::from_iter([ConfirmSpec::TERM]);
/// let set_of = |kind| json!({ "specVersion": "0.1.0", "asks": [{ "id": "a", "type": kind, "prompt": "?", "spec": {} }] });
/// assert!(AskSet::read(set_of("ask_confirm"), &only_confirms, Log::default()).is_ok());
/// assert!(AskSet::read(set_of("ask_text"), &only_confirms, Log::default()).is_err());
/// ```
#[derive(Clone, Default)]
pub struct Vocabulary {
    types: Vec<&'static TypeReader>,
    pub(crate) conditions: Option<ReadConditions>,
    pub(crate) patterns: Option<ReadPatterns>,
}

/// One thing in a [`Vocabulary`]. Each type's spec has one as its `TERM`.
#[derive(Clone, Copy)]
pub struct Term(TermReader);

#[derive(Clone, Copy)]
enum TermReader {
    Type(&'static TypeReader),
    Conditions(ReadConditions),
    Patterns(ReadPatterns),
}

impl Term {
    /// An ask's `when`.
    pub const CONDITIONS: Self = Self(TermReader::Conditions(condition::read_all));
    /// A text's `pattern`, and the formats `email` and `uri`. They bring a regex engine.
    pub const PATTERNS: Self = Self(TermReader::Patterns(pattern::add_rules));

    pub(crate) const fn of_type(reader: &'static TypeReader) -> Self {
        Self(TermReader::Type(reader))
    }
}

impl Vocabulary {
    /// All that askpanel knows.
    pub fn full() -> Self {
        ALL_TYPES.iter().copied().chain([Term::CONDITIONS, Term::PATTERNS]).collect()
    }

    pub(crate) fn type_named(&self, name: &str) -> Option<&'static TypeReader> {
        self.types.iter().copied().find(|reader| reader.name == name)
    }
}

impl FromIterator<Term> for Vocabulary {
    fn from_iter<Terms: IntoIterator<Item = Term>>(terms: Terms) -> Self {
        let mut vocabulary = Self::default();
        for Term(reader) in terms {
            match reader {
                TermReader::Type(reader) => vocabulary.types.push(reader),
                TermReader::Conditions(read) => vocabulary.conditions = Some(read),
                TermReader::Patterns(read) => vocabulary.patterns = Some(read),
            }
        }
        vocabulary
    }
}
