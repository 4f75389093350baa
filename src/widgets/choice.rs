//! A native radio button or checkbox inside its label, for every widget that picks.

use askpanel_core::SafeColor;
use askpanel_core::internal::{Edit, Input};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use crate::panel::Field;
use crate::ui::{Live, live, tag};

pub(super) struct Choice {
    field: Field,
    edit: Edit,
    is_checked: Live<bool>,
    pub(super) is_checkbox: bool,
    /// That of an option, for whatever follows the focus.
    pub(super) position: Option<usize>,
    /// For a choice whose content is a picture.
    pub(super) name: Option<String>,
    /// The id of detail that is read after the name.
    pub(super) described_by: Option<String>,
}

impl Choice {
    /// The option at a position.
    pub(super) fn at(field: Field, position: usize) -> Self {
        let is_checked = live(move || field.input(|input| input.picks().binary_search(&position).is_ok()));
        Self::new(field, Edit::Pick(position), is_checked)
    }

    /// A choice that stands for one whole input.
    pub(super) fn of(field: Field, input: Input) -> Self {
        Self::new(field, Edit::Set(input.clone()), live(move || field.input(|current| *current == input)))
    }

    fn new(field: Field, edit: Edit, is_checked: Live<bool>) -> Self {
        Self { field, edit, is_checked, is_checkbox: false, position: None, name: None, described_by: None }
    }

    pub(super) fn named(mut self, name: String) -> Self {
        self.name = Some(name);
        self
    }

    pub(super) fn view(self, class: &'static str, mut content: Vec<AnyView>) -> AnyView {
        let Self { field, edit, is_checked, is_checkbox, position, name, described_by } = self;
        let input = tag("input", "")
            .with("type", if is_checkbox { "checkbox" } else { "radio" })
            .with("name", &field.id("choice"))
            .with("autocomplete", "off")
            .with_some("title", name.as_deref().filter(|_| described_by.is_none()))
            .with_some("aria-label", name.as_deref())
            .with_some("aria-describedby", described_by.as_deref())
            .following(move |input| input.unchecked_ref::<HtmlInputElement>().set_checked(is_checked()))
            // Unlike `change`, this also comes for the checked radio of a skipped ask.
            .on("click", move |_: &Event| field.edit(edit.clone()));
        content.insert(0, input.view());
        tag("label", class)
            .with_some("data-option", position.map(|at| at.to_string()).as_deref())
            .holding(content)
    }
}

/// The only place where a request's colour becomes a background.
pub(super) fn swatch(color: &SafeColor) -> AnyView {
    tag("span", "ap-swatch").with_style("--ap-swatch", Some(color.as_str())).view()
}
