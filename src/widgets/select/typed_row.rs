use askpanel_core::form::Edit;
use askpanel_core::kinds::SelectSpec;
use askpanel_core::strings::Text;
use askpanel_ui::TextInput;
use askpanel_ui::browser::{focus, keys};
use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::Input;
use leptos::prelude::*;

use super::option::OptionRow;
use crate::state::{Field, FocusRequest};

/// An option that opens a field to type in.
#[component]
pub(super) fn TypedRow(field: Field, spec: StoredValue<SelectSpec>, position: usize) -> impl IntoView {
    let (choice, text_field) = (NodeRef::<Input>::new(), NodeRef::new());
    let is_picked = move || field.with_input(|input| input.picks().contains(&position));
    let text = move || field.with_entry(|entry| entry.free_text.clone());
    let on_click = move |event: MouseEvent| {
        if is_picked() && event.target() == choice.get_untracked().map(Into::into) {
            focus::after_render(text_field);
        }
    };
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
            None => focus::after_render(choice),
        }
    };
    view! {
        <div class="ap-typed" on:click=on_click>
            <OptionRow field spec position node_ref=choice />
            // What was typed stays in sight while another option is chosen.
            <Show when=move || is_picked() || !text().is_empty()>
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
            </Show>
        </div>
    }
    .into_any()
}
