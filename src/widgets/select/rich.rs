//! A select whose options have previews, pictures or a row to type in.

use askpanel_core::form::Input;
use askpanel_core::kinds::{Kind, SelectOption, SelectSpec};
use askpanel_ui::css;
use leptos::prelude::*;
use ref_cast::RefCast;

use super::option::OptionRow;
use super::picture::PicturedRow;
use super::preview::WithPreview;
use super::typed_row::TypedRow;
use super::{CSS, Select};
use crate::parts::{Addition, Part};
use crate::state::Field;
use crate::widgets::{Interaction, Widget, choice};

/// An `ask_select` whose options have a `preview`, an `image` or `freeText`.
pub const RICH_SELECT: Part = Part {
    css: &[choice::CSS, css::MARKDOWN, CSS, include_str!("picture.css"), css::SYNTAX],
    adds: &[Addition::Term(SelectSpec::TERM), Addition::Widget(find)],
};

fn find(kind: &Kind) -> Option<&dyn Widget> {
    let Kind::Select(spec) = kind else { return None };
    is_rich(spec).then_some(RichSelect::ref_cast(spec))
}

pub(super) fn is_rich(spec: &SelectSpec) -> bool {
    let has_more =
        |option: &SelectOption| option.free_text || option.preview.is_some() || option.image.is_some();
    spec.options.iter().any(has_more)
}

#[derive(RefCast)]
#[repr(transparent)]
struct RichSelect(SelectSpec);

impl Widget for RichSelect {
    fn control(&self, field: Field) -> AnyView {
        let spec = StoredValue::new(self.0.clone());
        view! { <Select field spec row around=with_preview /> }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        self.0.show_value(field, input)
    }

    fn interaction(&self) -> Interaction {
        self.0.interaction()
    }
}

fn row(field: Field, spec: StoredValue<SelectSpec>, position: usize) -> AnyView {
    match &spec.read_value().options[position] {
        option if option.free_text => view! { <TypedRow field spec position /> }.into_any(),
        option if option.image.is_some() => view! { <PicturedRow field spec position /> }.into_any(),
        _ => view! { <OptionRow field spec position /> }.into_any(),
    }
}

fn with_preview(field: Field, spec: StoredValue<SelectSpec>, options: AnyView) -> AnyView {
    view! { <WithPreview field spec>{options}</WithPreview> }.into_any()
}
