use askpanel_core::SafeColor;
use askpanel_core::form::Input;
use askpanel_core::kinds::ColorSpec;
use askpanel_core::strings::Text;
use askpanel_ui::browser::css::is_color;
use askpanel_ui::{Icon, LongList, TextInput, live, live_text};
use icondata_lu::{LuCheck, LuPipette};
use leptos::html;
use leptos::prelude::*;

use super::choice::{Choice, Choices, Meaning, Swatch, focus_choice};
use super::hint::Hint;
use super::widget::{Interaction, Widget, widget_of_type};
use crate::parts::Part;
use crate::state::Field;

/// An `ask_color`.
pub const COLOR: Part =
    Part { css: &[super::choice::CSS, include_str!("color.css")], adds: widget_of_type!(Color(ColorSpec)) };

impl Widget for ColorSpec {
    fn control(&self, field: Field) -> AnyView {
        let (palette, typed) = (StoredValue::new(self.palette.clone()), NodeRef::new());
        let has_palette = !self.palette.is_empty();
        if has_palette {
            field.on_focus_request(move |request| focus_choice(field, request));
        } else {
            field.type_into(typed);
        }
        let text = Signal::derive(move || field.with_input(|input| as_text(&palette.read_value(), input)));
        let below = if self.allow_custom {
            view! { <CustomColor field text node_ref=typed /> }.into_any()
        } else {
            view! { <Hint field><span class="ap-code">{live_text(move || text.get())}</span></Hint> }
                .into_any()
        };
        view! { {has_palette.then(|| view! { <Palette field palette /> })} {below} }.into_any()
    }

    fn show_value(&self, _field: Field, input: &Input) -> AnyView {
        let text = as_text(&self.palette, input);
        view! {
            <div class="ap-pills">
                <div class="ap-pill">
                    {SafeColor::parse(&text).map(|color| view! { <Swatch color /> })}
                    <span class="ap-code">{text}</span>
                </div>
            </div>
        }
        .into_any()
    }

    fn interaction(&self) -> Interaction {
        match (self.allow_custom, self.palette.is_empty()) {
            (false, _) => Interaction::PickOne,
            (true, false) => Interaction::PickOrType,
            (true, true) => Interaction::Direct,
        }
    }

    fn as_entered(&self, _field: Field, guess: Input) -> Option<Input> {
        (!matches!(&guess, Input::Text(text) if !is_color(text))).then_some(guess)
    }
}

fn as_text(palette: &[SafeColor], input: &Input) -> String {
    input.picks().first().map_or(input.text(), |&position| palette[position].as_str()).to_owned()
}

#[component]
fn Palette(field: Field, palette: StoredValue<Vec<SafeColor>>) -> impl IntoView {
    let tile = move |position: usize| {
        let color = palette.read_value()[position].clone();
        let name = Some(color.as_str().to_owned());
        view! {
            <Choice field class="ap-color" number=position is_picked=field.is_picked(position) name>
                <Swatch color />
                <Icon icon=LuCheck />
            </Choice>
        }
        .into_any()
    };
    let positions: Vec<usize> = (0..palette.read_value().len()).collect();
    view! { <Choices field meaning=Meaning::OPTIONS class="ap-palette"><LongList keys=positions item=tile /></Choices> }.into_any()
}

/// The browser's colour picker, and a field for any CSS colour.
#[component]
fn CustomColor(field: Field, text: Signal<String>, node_ref: NodeRef<html::Input>) -> impl IntoView {
    let on_input = move |text: String| {
        // "tael" is within the safe grammar, and only the browser knows that it is no colour.
        let is_readable = text.trim().is_empty() || is_color(&text);
        field.set_input(if is_readable { Input::Text(text) } else { Input::Unreadable(text) });
    };
    let preview = move || match SafeColor::parse(&text.get()).filter(|color| is_color(color.as_str())) {
        Some(color) => view! { <Swatch color /> }.into_any(),
        None => view! { <Icon icon=LuPipette /> }.into_any(),
    };
    let is_hex = |text: &String| text.len() == 7 && text.starts_with('#') && is_color(text);
    view! {
        <div class="ap-box ap-custom-color">
            <label class="ap-picker">
                <input
                    type="color"
                    aria-label=field.say(Text::ColorPicker)
                    prop:value=move || Some(text.get()).filter(is_hex).unwrap_or_else(|| "#808080".to_owned())
                    on:input:target=move |event| field.set_input(Input::Text(event.target().value()))
                />
                {live(preview)}
            </label>
            <TextInput
                node_ref
                value=text
                on_input
                attr:spellcheck="false"
                attr:placeholder=field.say(Text::ColorCustom)
                attr:aria-label=field.say(Text::ColorCustom)
                attr:aria-describedby=field.described_by()
                attr:aria-invalid=move || field.aria_invalid()
            />
        </div>
    }
    .into_any()
}
