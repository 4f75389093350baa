//! The ten types of ask. Each has one file, with its `spec` fields and its rules.

mod choice;
mod code_diff;
mod color;
mod confirm;
mod date;
mod number;
mod rank;
mod rating;
mod select;
mod slider;
mod text;
mod text_format;

pub use code_diff::{CodeDiffSpec, DiffFile, Hunk};
pub use color::ColorSpec;
pub use confirm::ConfirmSpec;
pub use date::DateSpec;
pub use number::NumberSpec;
pub use rank::{RankItem, RankSpec};
pub use rating::{RatingIcon, RatingLabels, RatingSpec};
use schemars::JsonSchema;
pub use select::{SelectDisplay, SelectOption, SelectSpec};
use serde_json::Value;
pub use slider::SliderSpec;
pub use text::TextSpec;
pub use text_format::TextFormat;

use self::number::Numeric;
use crate::form::Input;
use crate::json::{Node, Object};
use crate::numeral::DecimalMark;
use crate::strings::{Message, Text};

/// What makes a value right for a type.
///
/// A submitted value goes through `input`, then `value`. What a person enters goes through `value`
/// alone. So a panel and a server apply one and the same rule.
pub(crate) trait Rules {
    /// What a person would have entered to give this value. Logs a value of the wrong shape.
    fn input(&self, value: &Node) -> Option<Input>;

    /// The value that the input stands for, or how to correct it.
    fn value(&self, input: &Input, mark: DecimalMark) -> Result<Value, Message>;

    /// Whether this type's widget can hold the input, right or wrong.
    fn holds(&self, input: &Input) -> bool;
}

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

        impl Kind {
            /// The ask's `type`, such as `ask_text`.
            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant(_) => $name,)+
                    Self::Unknown(name) => name,
                }
            }

            pub(crate) fn rules(&self) -> &dyn Rules {
                match self {
                    $(Self::$variant(spec) => spec,)+
                    Self::Unknown(_) => &text::AnyValue,
                }
            }

            pub(crate) fn read(ask: &Object) -> Option<Self> {
                let name = ask.require("type", "\"ask_text\"").and_then(|node| {
                    node.word(&[$($name),+], Node::unknown_word);
                    node.value.as_str()
                });
                let spec = ask.require("spec", "{}")?.object()?;
                Some(match name? {
                    $($name => Self::$variant($spec::read(&spec)),)+
                    unknown => Self::Unknown(unknown.to_owned()),
                })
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
}

impl Kind {
    /// Whether the answer must stay out of drafts, summaries and logs.
    pub fn is_secret(&self) -> bool {
        matches!(
            self,
            Self::Text(TextSpec { secret: true, .. }) | Self::Select(SelectSpec { secret: true, .. })
        )
    }

    /// Whether the option at a position is a row to type in.
    #[doc(hidden)]
    pub fn is_typed_row(&self, position: usize) -> bool {
        matches!(self, Self::Select(select) if select.options.get(position).is_some_and(|option| option.free_text))
    }

    /// The range of a type whose value is a number.
    #[doc(hidden)]
    pub fn as_number(&self) -> Option<NumberSpec> {
        match self {
            Self::Number(number) => Some(number.clone()),
            Self::Rating(rating) => Some(rating.as_number()),
            Self::Slider(slider) => Some(slider.as_number()),
            _ => None,
        }
    }

    /// Checks a submitted value, and returns it as input if it is right.
    pub(crate) fn check(&self, value: &Node) -> Option<Input> {
        let input = self.rules().input(value)?;
        let checked = self.rules().value(&input, DecimalMark::Point);
        checked.map_err(|fault| value.error(&fault.to_string())).ok().map(|_| input)
    }
}

/// The fault of an input that a type's widget does not produce.
fn no_answer() -> Message {
    Text::AnswerNeeded.into()
}

/// Logs bounds that nothing lies between.
fn check_order<T: PartialOrd>(spec: &Object, keys: [&'static str; 2], min: Option<T>, max: Option<T>) {
    if min.zip(max).is_some_and(|(min, max)| min > max) {
        let [low, high] = keys;
        spec.error_at(low, &format!("is above \"{high}\", so nothing could answer; swap or change them"));
    }
}
