//! One widget for each type of ask, in a folder with its CSS. Each is a [part](crate::parts) of a panel.

pub(crate) mod attachment;
mod choice;
pub(crate) mod code_diff;
pub(crate) mod color;
mod comments;
pub(crate) mod confirm;
pub(crate) mod date;
pub(crate) mod document;
mod hint;
pub(crate) mod list;
pub(crate) mod matrix;
pub(crate) mod number;
mod place;
pub(crate) mod plain_reviews;
mod prose;
pub(crate) mod quick;
pub(crate) mod rank;
pub(crate) mod rating;
pub(crate) mod select;
pub(crate) mod slider;
pub(crate) mod text;
mod widget;

pub(crate) use prose::Prose;
pub(crate) use text::FreeText;
pub(crate) use widget::{Interaction, Widget};
