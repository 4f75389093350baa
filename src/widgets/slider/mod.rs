use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::SliderSpec;
use askpanel_core::strings::Text;
use askpanel_ui::browser::{focus, keys};
use askpanel_ui::{Button, RequestText, When};
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::html;
use leptos::prelude::*;

use super::hint::Hint;
use super::number::{NumberBox, for_html, number_in};
use super::widget::{Widget, widget_of_type};
use crate::parts::Part;
use crate::state::{Field, FocusRequest};

/// An `ask_slider`.
pub const SLIDER: Part =
    Part { css: &[include_str!("slider.css")], adds: widget_of_type!(Slider(SliderSpec)) };

impl Widget for SliderSpec {
    fn control(&self, field: Field) -> AnyView {
        view! { <Slider field spec=self.clone() /> }.into_any()
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        self.as_number().show_value(field, input)
    }
}

#[component]
fn Slider(field: Field, spec: SliderSpec) -> impl IntoView {
    let (track, exact) = (NodeRef::new(), NodeRef::new());
    field.on_focus_request(move |request| match request {
        FocusRequest::Start => focus::now(focus::element_of(track)),
        FocusRequest::Typing => focus::now(focus::element_of(exact)),
        _ => false,
    });
    let (range, resting) = (spec.as_number(), spec.resting_value());
    let [low, high, resting_text] =
        [spec.min, spec.max, resting].map(|number| field.locale().quantity(number, spec.unit.as_deref()));
    let keep_label = field.say(Text::SliderKeep.with("value", resting_text));
    let keep = move || {
        field.set_input(Input::Number(resting));
        field.focus();
    };
    view! {
        <div class="ap-slider">
            <div class="ap-track">
                <Track field spec node_ref=track />
                <Hint field><RequestText text=low /><RequestText text=high /></Hint>
            </div>
            <div class="ap-slider-value">
                <NumberBox field range node_ref=exact name=field.say(Text::SliderValue) />
                <When holds=move || field.with_input(Input::is_blank)>
                    <Button label=keep_label.clone() on_press=keep />
                </When>
            </div>
        </div>
    }
    .into_any()
}

/// Its handle has to rest somewhere, but that is no answer until the person moves or presses it.
#[component]
fn Track(field: Field, spec: SliderSpec, node_ref: NodeRef<html::Input>) -> impl IntoView {
    let (min, max, step, resting) = (spec.min, spec.max, spec.increment(), spec.resting_value());
    let value = move || field.with_input(|input| number_in(field, input));
    let position = move || value().unwrap_or(resting).max(min).min(max);
    let in_words = move || match value() {
        Some(number) => field.locale().quantity(number, spec.unit.as_deref()),
        None => field.say(Text::SliderUnset),
    };
    let take = move || {
        if let Some(track) = node_ref.get_untracked() {
            field.set_input(Input::Number(track.value_as_number()));
        }
    };
    // Pressing the handle where it rests moves nothing, so no `input` event comes.
    let keep = move || {
        if field.with_entry(|entry| entry.input.is_blank() || entry.mark.is_some()) {
            take();
        }
    };
    let on_key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            _ if keys::has_command(&event) => return,
            " " => keep(),
            // In steps, Enter goes on.
            "Enter" if !field.round().is_in_steps() => keep(),
            // The browser would stop at the last whole step.
            "End" => field.set_input(Input::Number(max)),
            _ => return,
        }
        event.prevent_default();
    };
    // A finger that lands on the track moves the handle before it turns out to be scrolling.
    let before_press = StoredValue::new(None);
    let press = move |event: PointerEvent| {
        let before = field.with_entry(|entry| (entry.input.clone(), entry.mark));
        before_press.set_value((event.button() == 0).then_some(before));
    };
    let end_press = move || before_press.try_update_value(Option::take).flatten();
    // A finger on the handle makes no click.
    let release = move |_| {
        if end_press().is_some() {
            keep();
        }
    };
    let take_back = move |_| {
        let Some((input, mark)) = end_press() else { return };
        field.set_input(input);
        if let Some(mark) = mark {
            field.edit(Edit::Toggle(mark));
        }
    };
    view! {
        <input
            type="range"
            min=for_html(min)
            max=for_html(max)
            step=for_html(step)
            autocomplete="off"
            aria-labelledby=field.id("prompt")
            aria-describedby=field.described_by()
            aria-valuetext=in_words
            data-unset=move || field.with_input(Input::is_blank)
            style=("--ap-filled", move || for_html(if max > min { (position() - min) / (max - min) } else { 0.0 }))
            prop:value=move || for_html(position())
            node_ref=node_ref
            on:input=move |_| take()
            on:click=move |_| keep()
            on:keydown=on_key
            on:pointerdown=press
            // The panel cancels the second half of a double click that began elsewhere.
            on:mousedown=move |event| _ = event.default_prevented().then(end_press)
            on:pointerup=release
            on:pointercancel=take_back
        />
    }
    .into_any()
}
