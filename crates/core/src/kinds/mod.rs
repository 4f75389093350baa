//! The types of ask. Each has one file, with its `spec` and all that the core knows of it.

mod ask_type;
mod attachment;
mod choices;
mod code_diff;
mod color;
mod confirm;
mod date;
mod document;
mod ids;
mod list;
mod matrix;
mod native;
mod number;
mod rank;
mod rating;
mod rules;
mod select;
mod slider;
mod text;
mod text_format;
mod unknown;

pub(crate) use ask_type::{Comparable, Width};
pub use askpanel_diff::Hunk;
pub use attachment::AttachmentSpec;
pub(crate) use code_diff::edits_key;
pub use code_diff::{CodeDiffSpec, DiffFile, PlacedComment, place};
pub use color::ColorSpec;
pub use confirm::ConfirmSpec;
pub use date::DateSpec;
pub use document::{DocumentSpec, WorkMode};
pub use list::ListSpec;
pub use matrix::{MatrixRow, MatrixSpec};
pub(crate) use native::TYPED_FIELD;
pub use number::{NumberRules, NumberSpec};
pub use rank::{RankItem, RankSpec};
pub use rating::{RatingIcon, RatingLabels, RatingSpec};
pub(crate) use rules::{Rules, RulesOf, TypeReader};
use schemars::JsonSchema;
pub use select::{SelectDisplay, SelectOption, SelectSpec};
use serde_json::Value;
pub use slider::SliderSpec;
pub use text::TextSpec;
pub use text_format::TextFormat;

use self::ask_type::AskType;
use self::native::NativeForm;
use self::unknown::UnknownType;
use crate::form::Input;
use crate::json::{Fields, Node, Object};
use crate::validation::vocabulary::NOT_IN_VOCABULARY;
use crate::{Term, Vocabulary};

/// Declares [`Kind`] from the list of types, and `dispatch!`, which runs an expression on whichever it is.
macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident($spec:ident) = $name:literal,)+) => {
        /// The type of an ask, with the fields that go with it.
        #[derive(Clone, Debug, JsonSchema)]
        #[schemars(tag = "type", content = "spec")]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* #[schemars(rename = $name)] $variant($spec),)+
            /// A type from a later spec, by name. It is asked as free text.
            #[schemars(skip)]
            Unknown(String),
        }

        /// A borrowed [`Kind`] that other crates can match without a wildcard, so that the compiler lists what a
        /// new type needs.
        #[derive(Clone, Copy, Debug)]
        pub enum Spec<'a> {
            $($(#[$doc])* $variant(&'a $spec),)+
            /// A type from a later spec. It is asked as free text.
            Unknown,
        }

        macro_rules! dispatch {
            ($kind:expr, $ask_type:ident => $call:expr) => {
                match $kind {
                    $(Kind::$variant($ask_type) => $call,)+
                    Kind::Unknown(_) => {
                        let $ask_type = &UnknownType;
                        $call
                    }
                }
            };
        }

        $(impl $spec {
            #[doc = concat!("Adds `", $name, "` to a [`Vocabulary`].")]
            pub const TERM: Term = Term::of_type(&TypeReader {
                name: $name,
                read: |ask, spec, vocabulary| Kind::$variant(read_spec(ask, spec, vocabulary)),
                rules_of: |kind| if let Kind::$variant(spec) = kind { spec } else { &UnknownType },
            });
        })+

        pub(crate) const ALL_TYPES: &[Term] = &[$($spec::TERM),+];

        impl Kind {
            /// The `type` of each kind that askpanel knows.
            pub const NAMES: &[&str] = &[$($name),+];

            /// The same, to match exhaustively.
            pub fn spec(&self) -> Spec<'_> {
                match self {
                    $(Self::$variant(spec) => Spec::$variant(spec),)+
                    Self::Unknown(_) => Spec::Unknown,
                }
            }

            /// The ask's `type`, such as `ask_text`.
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $name,)+
                    Self::Unknown(name) => name,
                }
            }

            /// The fields of the spec of the type of this name.
            pub fn fields_of(name: &str) -> Option<Fields> {
                match name {
                    $($name => Some($spec::FIELDS),)+
                    _ => None,
                }
            }
        }
    };
}

kinds! {
    /// Free text. The value is a string.
    Text(TextSpec) = "ask_text",
    /// A choice. The value is an option's id, or a list of them.
    Select(SelectSpec) = "ask_select",
    /// Yes or no. The value is a boolean.
    Confirm(ConfirmSpec) = "ask_confirm",
    /// A review of hunks. The value lists their ids under `accepted` and `rejected`.
    CodeDiff(CodeDiffSpec) = "ask_code_diff",
    /// A number.
    Number(NumberSpec) = "ask_number",
    /// A whole number from 1 up.
    Rating(RatingSpec) = "ask_rating",
    /// A number in a range.
    Slider(SliderSpec) = "ask_slider",
    /// A day as `YYYY-MM-DD`, or an RFC 3339 date-time.
    Date(DateSpec) = "ask_date",
    /// An order. The value lists every item's id.
    Rank(RankSpec) = "ask_rank",
    /// A CSS colour.
    Color(ColorSpec) = "ask_color",
    /// One choice for each row. The value has an option's id, or a list of them, under each row's id.
    Matrix(MatrixSpec) = "ask_matrix",
    /// Files. The value is a list of `{name, mimeType, data}`, with `data` in base64.
    Attachment(AttachmentSpec) = "ask_attachment",
    /// A document to mark up. The value is `{approved, comments: [{quote, lines, text}], edited?}`.
    Document(DocumentSpec) = "ask_document",
    /// Rows that the person adds. The value is a list with an object for each, which has a value under each ask's id.
    List(ListSpec) = "ask_list",
}

fn read_spec<Spec: AskType>(ask: &Object, spec: &Object, vocabulary: &Vocabulary) -> Spec {
    if let Some(name) = ask.get("type").filter(|_| Spec::IS_OURS) {
        name.warn("this type is askpanel's own, and other implementations of the spec will not know it");
    }
    let mut read = Spec::read(spec);
    read.read_asks(spec, vocabulary);
    read
}

/// Gives [`Kind`] methods that call those of the same name in [`AskType`].
macro_rules! forward {
    ($($(#[$attr:meta])* $vis:vis fn $method:ident($($name:ident: $type:ty),*) -> $result:ty;)+) => {
        impl Kind {
            $($(#[$attr])* $vis fn $method(&self, $($name: $type),*) -> $result {
                dispatch!(self, ask_type => ask_type.$method($($name),*))
            })+
        }
    };
}

forward! {
    /// Whether the answer must stay out of drafts, summaries and logs.
    pub fn is_secret() -> bool;
    /// Whether what is typed is a number, whose meaning depends on the decimal mark.
    pub fn is_numeric() -> bool;
    /// Whether a few buttons can stand for all of its answers.
    pub fn is_one_click() -> bool;
    /// Whether the option at a position is a row to type in.
    pub fn is_typed_row(position: usize) -> bool;
    /// Whether it grants something, so that its guess is never taken together with others.
    pub fn needs_explicit_answer() -> bool;
    pub(crate) fn comparable() -> Comparable;
    pub(crate) fn option_ids() -> Vec<&str>;
    pub(crate) fn width() -> Width;
    pub(crate) fn hints() -> Vec<String>;
    pub(crate) fn relayed_choices() -> Vec<String>;
    pub(crate) fn value_shape() -> &'static str;
    /// A valid input in a person's words: labels, and never ids.
    pub fn describe(input: &Input) -> String;
    pub(crate) fn slow_reason() -> Option<&'static str>;
    pub(crate) fn native_form(has_titled_enums: bool) -> NativeForm;
    pub(crate) fn native_value(content: &Value) -> Result<Value, String>;
    pub(crate) fn native_fault() -> Option<&'static str>;
}

impl Kind {
    /// The asks of each row, if it is a list.
    pub fn items(&self) -> Option<&std::sync::Arc<crate::AskSet>> {
        if let Self::List(list) = self { Some(&list.items) } else { None }
    }

    /// Reads an ask's `type` and `spec`.
    pub(crate) fn read(ask: &Object, vocabulary: &Vocabulary) -> Option<(Self, RulesOf)> {
        let name = ask.require("type", "\"ask_text\"").and_then(|node| {
            node.word(Self::NAMES, Node::unknown_word);
            node.value.as_str()
        });
        let (spec, name) = (ask.require("spec", "{}")?.object()?, name?);
        match vocabulary.type_named(name) {
            Some(reader) => Some(((reader.read)(ask, &spec, vocabulary), reader.rules_of)),
            None if Self::NAMES.contains(&name) => {
                ask.error_at("type", NOT_IN_VOCABULARY);
                None
            }
            None => Some((Self::Unknown(name.to_owned()), |_| &UnknownType)),
        }
    }
}
