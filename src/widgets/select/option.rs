use askpanel_core::kinds::{SelectOption, SelectSpec};
use askpanel_core::strings::{Message, Text};
use askpanel_ui::{NamedIcon, RequestText};
use leptos::prelude::*;

use crate::state::Field;
use crate::widgets::choice::{Choice, Swatch, label_or_id};

#[component]
pub(super) fn OptionRow(field: Field, spec: StoredValue<SelectSpec>, position: usize) -> impl IntoView {
    let (option, is_checkbox) = spec.with_value(|spec| (spec.options[position].clone(), spec.multiple));
    let text = label(field, &option);
    // The label alone is the name, so that a screen reader's list of options stays short.
    let name = (option.description.is_some() || option.image.is_some()).then(|| text.clone());
    let described_by = option.description.is_some().then(|| field.id(&format!("option{position}")));
    let image = option.image.as_ref();
    let picture =
        image.map(|image| view! { <img alt=text.clone() src=image.as_str().to_owned() /> }.into_any());
    view! {
        <Choice field class="ap-option" number=position is_picked=field.is_picked(position) is_checkbox name described_by>
            <OptionFace field option position><RequestText class="ap-label" text /></OptionFace>
            {picture}
        </Choice>
    }
}

/// What an option shows. Its children are its label.
#[component]
pub(super) fn OptionFace(
    field: Field,
    option: SelectOption,
    position: usize,
    children: Children,
) -> impl IntoView {
    let description = option.description.filter(|text| !text.is_empty()).map(|text| {
        view! { <span class="ap-description" id=field.id(&format!("option{position}")) dir="auto">{field.prose(text)}</span> }
    });
    view! {
        {option.icon.map(|name| view! { <NamedIcon name /> })}
        {option.color.map(|color| view! { <Swatch color /> })}
        <span class="ap-option-text">{children()}{description}</span>
    }
}

pub(super) fn label(field: Field, option: &SelectOption) -> String {
    match option.label.trim() {
        // The row that a questionnaire gets is the panel's own text.
        label if option.free_text && label == Message::from(Text::TypeSomething).to_string() => {
            field.say(Text::TypeSomething)
        }
        _ => label_or_id(&option.label, &option.id),
    }
}
