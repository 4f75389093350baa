//! One widget for each type of ask, in a folder with its CSS.

#[cfg(feature = "extensions")]
mod attachment;
mod choice;
#[cfg(feature = "review")]
mod code_diff;
mod color;
#[cfg(feature = "review")]
mod comments;
mod confirm;
mod date;
#[cfg(feature = "extensions")]
mod document;
mod hint;
#[cfg(feature = "extensions")]
mod matrix;
mod number;
mod prose;
#[cfg(feature = "chat")]
mod quick;
mod rank;
mod rating;
mod select;
mod slider;
mod text;
mod widget;

use askpanel_core::internal::Spec;
use askpanel_core::kinds::Kind;
pub(crate) use widget::{Interaction, Widget};

/// `None` for a type whose widget is behind a feature that is off.
fn find(kind: &Kind) -> Option<&dyn Widget> {
    Some(match kind.spec() {
        Spec::Text(spec) => spec,
        Spec::Select(spec) => spec,
        Spec::Confirm(spec) => spec,
        #[cfg(feature = "review")]
        Spec::CodeDiff(spec) => spec,
        #[cfg(not(feature = "review"))]
        Spec::CodeDiff(_) => return None,
        Spec::Number(spec) => spec,
        Spec::Rating(spec) => spec,
        Spec::Slider(spec) => spec,
        Spec::Date(spec) => spec,
        Spec::Rank(spec) => spec,
        Spec::Color(spec) => spec,
        #[cfg(feature = "extensions")]
        Spec::Matrix(spec) => spec,
        #[cfg(feature = "extensions")]
        Spec::Attachment(spec) => spec,
        #[cfg(feature = "extensions")]
        Spec::Document(spec) => spec,
        Spec::Unknown => &text::FreeText,
    })
}

pub(crate) fn has_widget(kind: &Kind) -> bool {
    find(kind).is_some()
}

pub(crate) fn widget_of(kind: &Kind) -> &dyn Widget {
    find(kind).unwrap_or(&text::FreeText)
}
