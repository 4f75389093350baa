//! The types of ask. Each has one file, with its `spec` and all that the core knows of it.

#[cfg(feature = "patterns")]
mod address;
mod ask_type;
#[cfg(feature = "extensions")]
mod attachment;
mod choices;
mod code_diff;
mod color;
mod confirm;
mod date;
#[cfg(feature = "extensions")]
mod document;
mod ids;
#[cfg(feature = "extensions")]
mod matrix;
mod native;
mod number;
mod rank;
mod rating;
mod select;
mod slider;
mod text;
mod text_format;
mod unknown;

pub(crate) use ask_type::{Comparable, Room};
#[cfg(feature = "extensions")]
pub use attachment::AttachmentSpec;
pub use code_diff::{CodeDiffSpec, DiffFile};
#[doc(hidden)]
pub use code_diff::{PlacedComment, place};
pub use color::ColorSpec;
pub use confirm::ConfirmSpec;
pub use date::DateSpec;
#[cfg(feature = "extensions")]
pub use document::DocumentSpec;
#[cfg(feature = "extensions")]
pub use matrix::{MatrixRow, MatrixSpec};
pub(crate) use native::TYPED_FIELD;
#[cfg(feature = "dialects")]
pub(crate) use number::NumberRules;
pub use number::NumberSpec;
pub use rank::{RankItem, RankSpec};
pub use rating::{RatingIcon, RatingLabels, RatingSpec};
pub use select::{SelectDisplay, SelectOption, SelectSpec};
pub use slider::SliderSpec;
pub use text::TextSpec;
pub use text_format::TextFormat;

pub use crate::diff::Hunk;

use schemars::JsonSchema;
use serde_json::Value;

use self::ask_type::AskType;
use self::native::NativeForm;
use self::unknown::UnknownType;
use crate::edit::Edit;
use crate::input::Input;
use crate::json::{Fields, Log, Node, Object};
use crate::numeral::DecimalMark;
use crate::strings::Message;

pub(crate) const NEEDS_EXTENSIONS: &str = "this build cannot read it; turn on the feature \"extensions\"";

/// Declares [`Kind`] from the list of types, and `dispatch!`, which runs an expression on whichever it is.
macro_rules! kinds {
    ($($(#[$doc:meta])* $variant:ident($spec:ident) = $name:literal $(if $feature:literal)?,)+) => {
        /// The type of an ask, with the fields that go with it.
        #[derive(Clone, Debug, JsonSchema)]
        #[schemars(tag = "type", content = "spec")]
        #[non_exhaustive]
        pub enum Kind {
            $($(#[$doc])* $(#[cfg(feature = $feature)])? #[schemars(rename = $name)] $variant($spec),)+
            /// A type from a later spec, by name. It is asked as free text.
            #[schemars(skip)]
            Unknown(String),
        }

        /// A borrowed [`Kind`] that other crates can match without a wildcard, so that the compiler lists what a
        /// new type needs.
        #[doc(hidden)]
        #[derive(Clone, Copy, Debug)]
        pub enum Spec<'a> {
            $($(#[$doc])* $(#[cfg(feature = $feature)])? $variant(&'a $spec),)+
            /// A type from a later spec. It is asked as free text.
            Unknown,
        }

        macro_rules! dispatch {
            ($kind:expr, $ask_type:ident => $call:expr) => {
                match $kind {
                    $($(#[cfg(feature = $feature)])? Kind::$variant($ask_type) => $call,)+
                    Kind::Unknown(_) => {
                        let $ask_type = &UnknownType;
                        $call
                    }
                }
            };
        }

        impl Kind {
            /// The same, to match exhaustively.
            #[doc(hidden)]
            pub fn spec(&self) -> Spec<'_> {
                match self {
                    $($(#[cfg(feature = $feature)])? Self::$variant(spec) => Spec::$variant(spec),)+
                    Self::Unknown(_) => Spec::Unknown,
                }
            }

            /// The ask's `type`, such as `ask_text`.
            pub fn name(&self) -> &str {
                match self {
                    $($(#[cfg(feature = $feature)])? Self::$variant(_) => $name,)+
                    Self::Unknown(name) => name,
                }
            }

            pub(crate) fn read(ask: &Object) -> Option<Self> {
                let name = ask.require("type", "\"ask_text\"").and_then(|node| {
                    node.word(&[$($name),+], Node::unknown_word);
                    node.value.as_str()
                });
                let spec = ask.require("spec", "{}")?.object()?;
                Some(match name? {
                    $(
                        $(#[cfg(feature = $feature)])? $name => Self::$variant(read_spec(ask, &spec)),
                        $(#[cfg(not(feature = $feature))] $name => {
                            ask.error_at("type", NEEDS_EXTENSIONS);
                            return None;
                        })?
                    )+
                    unknown => Self::Unknown(unknown.to_owned()),
                })
            }

            /// The fields of the spec of the type of this name.
            pub(crate) fn fields_of(name: &str) -> Option<Fields> {
                match name {
                    $($(#[cfg(feature = $feature)])? $name => Some($spec::FIELDS),)+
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
    Matrix(MatrixSpec) = "ask_matrix" if "extensions",
    /// Files. The value is a list of `{name, mimeType, data}`, with `data` in base64.
    Attachment(AttachmentSpec) = "ask_attachment" if "extensions",
    /// A document to mark up. The value is `{approved, comments: [{quote, lines, text}], edited?}`.
    Document(DocumentSpec) = "ask_document" if "extensions",
}

fn read_spec<Spec: AskType>(ask: &Object, spec: &Object) -> Spec {
    if let Some(name) = ask.get("type").filter(|_| Spec::IS_OURS) {
        name.warn("this type is askpanel's own, and other implementations of the spec will not know it");
    }
    Spec::read(spec)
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
    #[doc(hidden)]
    pub fn is_numeric() -> bool;
    #[doc(hidden)]
    pub fn is_one_click() -> bool;
    #[doc(hidden)]
    pub fn is_typed_row(position: usize) -> bool;
    #[doc(hidden)]
    pub fn needs_own_look() -> bool;
    pub(crate) fn proposed() -> Option<Input>;
    pub(crate) fn guess_in_parts() -> Option<Input>;
    pub(crate) fn comparable() -> Comparable;
    pub(crate) fn option_ids() -> Vec<&str>;
    pub(crate) fn room() -> Room;
    pub(crate) fn holds(input: &Input) -> bool;
    pub(crate) fn edit(input: &Input, edit: Edit, decimal_mark: DecimalMark) -> Option<Input>;
    pub(crate) fn read_value(value: &Node) -> Option<Input>;
    pub(crate) fn value(input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message>;
    pub(crate) fn entered_value(input: &Input, decimal_mark: DecimalMark) -> Result<Value, Message>;
    pub(crate) fn hints() -> Vec<String>;
    pub(crate) fn relayed_choices() -> Vec<String>;
    pub(crate) fn value_shape() -> &'static str;
    #[doc(hidden)]
    pub fn describe(input: &Input) -> String;
    pub(crate) fn slow_reason() -> Option<&'static str>;
    pub(crate) fn native_form(has_titled_enums: bool) -> NativeForm;
    pub(crate) fn native_value(content: &Value) -> Result<Value, String>;
    pub(crate) fn native_fault() -> Option<&'static str>;
}

impl Kind {
    /// The spec of a diff, in a build that knows of line comments and edits.
    pub(crate) fn review(&self) -> Option<&CodeDiffSpec> {
        if let (Self::CodeDiff(diff), true) = (self, cfg!(feature = "extensions")) {
            Some(diff)
        } else {
            None
        }
    }

    /// What a person would have entered to give this value, if it has the right shape.
    #[doc(hidden)]
    pub fn input_for(&self, value: &Value) -> Option<Input> {
        self.read_value(&Log::default().root(value))
    }

    /// Checks a submitted value, and returns it as input if it is right.
    pub(crate) fn check(&self, value: &Node) -> Option<Input> {
        let input = self.read_value(value)?;
        let checked = self.value(&input, DecimalMark::Point);
        checked.map_err(|fault| value.error(&fault.to_string())).ok().map(|_| input)
    }
}
