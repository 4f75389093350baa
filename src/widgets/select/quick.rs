//! A single choice whose options send themselves.

use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::{SelectOption, SelectSpec};
use askpanel_core::strings::Text;
use askpanel_ui::browser::keys;
use askpanel_ui::{Button, TextInput, When};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::option::{OptionFace, label};
use crate::state::Field;
use crate::widgets::quick::{QuickChoice, QuickLabel};

#[component]
pub(in crate::widgets) fn QuickOptions(field: Field, spec: SelectSpec) -> impl IntoView {
    let is_brief =
        spec.options.iter().all(|option| option.description.as_deref().unwrap_or_default().is_empty());
    let row = |(position, option): (usize, &SelectOption)| {
        let (option, text) = (option.clone(), label(field, option));
        if option.free_text {
            return view! { <TypedChoice field position label=text is_secret=spec.secret /> }.into_any();
        }
        let (input, described_by) =
            (move || Input::Picks(vec![position]), Some(field.id(&format!("option{position}"))));
        view! {
            <QuickChoice field input=input()>
                <OptionFace field option position><QuickLabel field input=input() text described_by /></OptionFace>
            </QuickChoice>
        }
        .into_any()
    };
    view! { <div class="ap-quick-choices" data-brief=is_brief>{spec.options.iter().enumerate().map(row).collect_view()}</div> }
}

#[component]
fn TypedChoice(field: Field, position: usize, label: String, is_secret: bool) -> impl IntoView {
    let text = move || field.with_entry(|entry| entry.free_text.clone());
    let send = move || {
        field.edit(Edit::Type(position, text()));
        field.round().submit();
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !keys::is_composing(&event) {
            event.prevent_default();
            send();
        }
    };
    view! {
        <div class="ap-quick-typed">
            <TextInput
                value=text
                on_input=move |text| field.edit(Edit::Type(position, text))
                attr:r#type=is_secret.then_some("password")
                attr:placeholder=label.clone()
                attr:aria-label=label
                on:keydown=on_key
            />
            <When holds=move || !text().is_empty()>
                <Button label=field.say(Text::Submit) disabled=move || field.round().phase().is_streaming() on_press=send />
            </When>
        </div>
    }
}
