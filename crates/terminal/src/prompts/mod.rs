//! One prompt for each type. They gather input; the core's `Form` judges it.

mod attachment;
mod code_diff;
mod color;
mod confirm;
mod date;
mod document;
mod line;
mod list;
mod matrix;
mod menu;
mod prompt;
mod rank;
mod rating;
mod select;
mod text;

use askpanel_core::Ask;
use askpanel_core::form::Entry;
use askpanel_core::kinds::Spec;
pub use prompt::Prompt;

/// Returns the prompt for an ask, filled in with the `earlier` entry so that Enter keeps it.
///
/// A yes or no, a finished review and a list of files start over.
pub fn prompt_for<'a>(ask: &'a Ask, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    let mut shown = earlier.clone();
    shown.input = earlier.shown(ask).clone();
    let earlier = &shown;
    match ask.kind.spec() {
        Spec::Text(spec) => text::prompt(spec, earlier),
        Spec::Select(spec) => select::prompt(spec, earlier),
        Spec::Confirm(_) => confirm::prompt(),
        Spec::CodeDiff(spec) => code_diff::prompt(spec, earlier),
        Spec::Rating(spec) => rating::prompt(spec, earlier),
        Spec::Date(spec) => date::prompt(spec, earlier),
        Spec::Rank(spec) => rank::prompt(spec, earlier),
        Spec::Color(spec) => color::prompt(spec, earlier),
        Spec::Matrix(spec) => matrix::prompt(spec, earlier),
        Spec::Attachment(spec) => attachment::prompt(spec),
        Spec::Document(spec) => document::prompt(spec, earlier),
        Spec::List(spec) => list::prompt(ask, spec, earlier),
        Spec::Number(_) | Spec::Slider(_) | Spec::Unknown => line::prompt(earlier),
    }
}
