//! The public API of 0.1.0, item by item. If this stops compiling, so does a user's program.
//! Add to it when a release adds an item, and change nothing that is here.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use askpanel_core::kinds::{
    CodeDiffSpec, ColorSpec, ConfirmSpec, DateSpec, DiffFile, Hunk, Kind, NumberSpec, RankItem, RankSpec,
    RatingIcon, RatingLabels, RatingSpec, SelectDisplay, SelectOption, SelectSpec, SliderSpec, TextFormat,
    TextSpec,
};
use askpanel_core::{
    Answer, Ask, AskMeta, AskSet, Layout, Mode, Problem, Report, SafeColor, SetMeta, Span, Status, Theme,
    Tier, read_answers, validate_answers, validate_ask_set,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Each of the types has these traits, and those that every public type has.
macro_rules! implements {
    ([$($bound:tt)*]: $($type:ty),+) => {
        const _: () = {
            const fn check<T>()
            where
                T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static + $($bound)*,
            {
            }
            $(check::<$type>();)+
        };
    };
}

/// Each struct has these public fields, of exactly these types.
macro_rules! fields {
    ($($owner:ident { $($field:ident: $type:ty),+ })+) => {
        $($(const _: fn($owner) -> $type = |owner| owner.$field;)+)+
    };
}

/// Each enum has these variants, in this order, and each stands for its word.
macro_rules! keywords {
    ($($name:ident { $($variant:ident = $word:literal),+ })+) => {$(
        implements!([Copy + Eq + JsonSchema]: $name);
        let as_str: fn($name) -> &'static str = $name::as_str;
        let from_word: fn(&str) -> Option<$name> = $name::from_word;
        for (position, (variant, word)) in [$(($name::$variant, $word)),+].into_iter().enumerate() {
            assert_eq!((as_str(variant), from_word(word), variant as usize), (word, Some(variant), position));
        }
    )+};
}

implements!([JsonSchema]: Ask, Kind, CodeDiffSpec, ColorSpec, ConfirmSpec, DateSpec, DiffFile, Hunk);
implements!([JsonSchema]: RankItem, RankSpec, RatingSpec, SelectOption, SelectSpec, SliderSpec);
implements!([JsonSchema + Default]: AskMeta, SetMeta, NumberSpec, RatingLabels, TextSpec);
implements!([JsonSchema + Serialize + DeserializeOwned + FromStr<Err = Report>]: AskSet);
implements!([JsonSchema + Eq]: SafeColor);
implements!([PartialEq + Serialize]: Answer);
implements!([Eq + Display + Serialize]: Problem);
implements!([Eq + Default + Error + Serialize]: Report);

fields! {
    Ask {
        id: String, prompt: String, help: Option<String>, required: bool, kind: Kind,
        agent_guess: Option<Value>, confidence: Option<f64>, memory_key: Option<String>, meta: AskMeta
    }
    AskMeta {
        spec_version: Option<String>, min_tier: Option<Tier>, span: Option<Span>, accent: Option<SafeColor>,
        header: Option<String>, details: Option<String>, link: Option<String>
    }
    SetMeta {
        title: Option<String>, mode: Option<Mode>, layout: Option<Layout>, theme: Option<Theme>,
        accent: Option<SafeColor>
    }
    Problem { path: String, message: String }
    Report { errors: Vec<Problem>, warnings: Vec<Problem> }

    CodeDiffSpec { files: Vec<DiffFile> }
    DiffFile { path: String, note: Option<String>, hunks: Vec<Hunk> }
    Hunk { id: String, header: Option<String>, before: String, after: String }
    ColorSpec { palette: Vec<SafeColor>, allow_custom: bool }
    ConfirmSpec { affirm: Option<String>, deny: Option<String>, consequence: Option<String> }
    DateSpec { min: Option<String>, max: Option<String>, time: bool }
    NumberSpec { min: Option<f64>, max: Option<f64>, step: Option<f64>, unit: Option<String>, integer: bool }
    RankSpec { items: Vec<RankItem> }
    RankItem { id: String, label: String, description: Option<String> }
    RatingSpec { max: u64, icon: RatingIcon, labels: RatingLabels }
    RatingLabels { min: Option<String>, max: Option<String> }
    SelectSpec {
        options: Vec<SelectOption>, multiple: bool, min: Option<usize>, max: Option<usize>,
        display: SelectDisplay, secret: bool
    }
    SelectOption {
        id: String, label: String, description: Option<String>, icon: Option<String>, color: Option<SafeColor>,
        preview: Option<String>, free_text: bool
    }
    SliderSpec { min: f64, max: f64, step: Option<f64>, unit: Option<String> }
    TextSpec {
        multiline: bool, placeholder: Option<String>, pattern: Option<String>, format: Option<TextFormat>,
        min_len: Option<usize>, max_len: Option<usize>, secret: bool
    }
}

const _: fn(&Value) -> Report = validate_ask_set;
const _: fn(&AskSet, &Value) -> Report = validate_answers;
const _: fn(&AskSet, &Value) -> Result<Vec<Answer>, Report> = read_answers;

const _: fn(Value) -> Result<AskSet, Report> = AskSet::from_value;
const _: fn(&AskSet) -> &str = AskSet::spec_version;
const _: fn(&AskSet) -> &[Ask] = AskSet::asks;
const _: fn(&AskSet) -> &SetMeta = AskSet::meta;
const _: fn(&AskSet) -> &[Problem] = AskSet::warnings;
const _: fn(&AskSet) -> &Value = AskSet::as_value;

const _: fn(&Answer) -> &str = Answer::id;
const _: fn(&Answer) -> Status = Answer::status;
const _: fn(&Answer) -> &Value = Answer::value;
const _: fn(&Answer) -> Option<&str> = Answer::note;
const _: fn(&Answer) -> Option<&str> = Answer::free_text;
const _: fn(&Answer) -> &Value = Answer::as_value;

const _: fn(&Report) -> bool = Report::is_ok;
const _: fn(&str) -> Option<SafeColor> = SafeColor::parse;
const _: fn(&SafeColor) -> &str = SafeColor::as_str;
const _: fn(&CodeDiffSpec) -> Box<dyn Iterator<Item = &Hunk> + Send + Sync + '_> =
    |diff| Box::new(CodeDiffSpec::hunks(diff));

const _: fn(&Kind) -> &str = Kind::name;
const _: fn(&Kind) -> bool = Kind::is_secret;
const _: fn(TextSpec) -> Kind = Kind::Text;
const _: fn(SelectSpec) -> Kind = Kind::Select;
const _: fn(ConfirmSpec) -> Kind = Kind::Confirm;
const _: fn(CodeDiffSpec) -> Kind = Kind::CodeDiff;
const _: fn(NumberSpec) -> Kind = Kind::Number;
const _: fn(RatingSpec) -> Kind = Kind::Rating;
const _: fn(SliderSpec) -> Kind = Kind::Slider;
const _: fn(DateSpec) -> Kind = Kind::Date;
const _: fn(RankSpec) -> Kind = Kind::Rank;
const _: fn(ColorSpec) -> Kind = Kind::Color;
const _: fn(String) -> Kind = Kind::Unknown;

#[test]
fn keywords_keep_their_variants_and_words() {
    keywords! {
        Status { Answered = "answered", Declined = "declined", Deferred = "deferred" }
        Tier { Apps = "apps", Url = "url", Elicitation = "elicitation", Tui = "tui" }
        Span { Half = "half", Full = "full" }
        Mode { All = "all", Steps = "steps" }
        Layout { Auto = "auto", Single = "single", Grid = "grid" }
        Theme { System = "system", Midnight = "midnight", Paper = "paper", HighContrast = "high-contrast" }
        RatingIcon { Star = "star", Number = "number" }
        SelectDisplay { List = "list", Cards = "cards", Segmented = "segmented", Grid = "grid" }
        TextFormat { Email = "email", Uri = "uri", Date = "date", DateTime = "date-time" }
    }
}

#[test]
fn keywords_keep_their_defaults() {
    let defaults = (Mode::All, Layout::Auto, Theme::System, RatingIcon::Star, SelectDisplay::List);
    assert_eq!(defaults, Default::default());
}
