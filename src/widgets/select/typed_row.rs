use askpanel_core::form::Edit;
use askpanel_core::kinds::SelectSpec;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, keys, timer};
use askpanel_ui::{TextInput, When, effect};
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::option::OptionRow;
use crate::state::{Field, FocusRequest};

/// An option that opens a field to type in.
#[component]
pub(super) fn TypedRow(field: Field, spec: StoredValue<SelectSpec>, position: usize) -> impl IntoView {
    let (row, text_field) = (NodeRef::<Div>::new(), NodeRef::new());
    let choice =
        move || Some(focus::element_of(row)?.query_selector("input").ok()??.unchecked_into::<HtmlElement>());
    let wants_focus = RwSignal::new(false);
    let is_picked = move || field.with_input(|input| input.picks().contains(&position));
    let text = move || field.with_entry(|entry| entry.free_text.clone());
    // The group takes a click after this row does, so the pick is still to come.
    let on_click = move |event: MouseEvent| {
        let is_ticked = event
            .target()
            .is_some_and(|target| target.unchecked_ref::<Element>().matches(":checked") == Ok(true));
        if is_ticked {
            wants_focus.set(true);
        }
    };
    effect(move || {
        if wants_focus.get() && is_picked() {
            wants_focus.set(false);
            focus::after_render(text_field);
        }
    });
    let on_key = move |event: KeyboardEvent| {
        let is_blank = text().trim().is_empty();
        let moves_to = match event.key().as_str() {
            _ if keys::is_composing(&event) || keys::has_command(&event) => return,
            "ArrowDown" => Some(FocusRequest::NextChoice),
            "ArrowUp" => Some(FocusRequest::PreviousChoice),
            "Escape" => None,
            "Enter" if is_blank => None,
            _ => return,
        };
        event.prevent_default();
        if is_blank {
            field.edit(Edit::DropBlankRow);
        }
        match moves_to {
            Some(request) => _ = field.request_focus(request),
            None => timer::after_render(move || _ = focus::now(choice())),
        }
    };
    view! {
        <div class="ap-typed" node_ref=row on:click=on_click>
            <OptionRow field spec position />
            // What was typed stays in sight while another option is chosen.
            <When holds=move || is_picked() || !text().is_empty()>
                <TextInput
                    node_ref=text_field
                    value=text
                    on_input=move |text| field.edit(Edit::Type(position, text))
                    attr:r#type=spec.read_value().secret.then_some("password")
                    attr:placeholder=field.say(Text::TypedAnswer)
                    attr:aria-label=field.say(Text::TypedAnswer)
                    attr:aria-describedby=field.described_by()
                    attr:aria-invalid=move || field.aria_invalid()
                    on:keydown=on_key
                />
            </When>
        </div>
    }
    .into_any()
}
