use askpanel_core::internal::{Edit, Input, Text};
use askpanel_core::kinds::{NumberSpec, SliderSpec};
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::hint;
use super::number::{number_box, number_in, plain};
use crate::browser::keys;
use crate::panel::Field;
use crate::ui::{Button, Emphasis, block, request_text, set_style, show, tag};

pub(super) fn widget(field: Field, spec: &SliderSpec, range: &NumberSpec) -> AnyView {
    let locale = field.round.locale;
    let quantity = {
        let unit = spec.unit.clone();
        move |number: f64| locale.quantity(number, unit.as_deref())
    };
    let (min, max, resting) = (spec.min, spec.max, spec.resting_value());
    let value = move || field.input(|input| number_in(field, input));
    let position = move || value().unwrap_or(resting).max(min).min(max);
    let is_unset = move || field.input(Input::is_blank);

    let take = move |event: &Event| {
        field.set(Input::Number(event_target::<HtmlInputElement>(event).value_as_number()))
    };
    // Pressing the handle where it rests moves nothing, so no `input` event comes.
    let keep = move |event: &Event| {
        if untrack(|| field.entry(|entry| entry.input.is_blank() || entry.mark.is_some())) {
            take(event);
        }
    };
    let on_key = move |event: &KeyboardEvent| {
        // In steps, Enter goes on.
        let takes = event.key() == " " || (event.key() == "Enter" && field.round.step().is_none());
        if takes && !keys::has_command(event) {
            event.prevent_default();
            keep(event);
        } else if event.key() == "End" && !keys::has_command(event) {
            // The browser would stop at the last whole step.
            event.prevent_default();
            field.set(Input::Number(max));
        }
    };
    // A finger that lands on the track moves the handle before it turns out to be scrolling.
    let before_press = StoredValue::new(None);
    let remember = move |event: &PointerEvent| {
        let before = untrack(|| field.entry(|entry| (entry.input.clone(), entry.mark)));
        before_press.set_value((event.button() == 0).then_some(before));
    };
    let end_press = move |event: &Event| match before_press.try_update_value(Option::take).flatten() {
        Some(_) if event.type_() == "pointerup" => keep(event),
        Some((input, mark)) => {
            field.set(input);
            mark.into_iter().for_each(|mark| field.edit(Edit::Toggle(mark)));
        }
        // The press began elsewhere.
        None => {}
    };
    let ends = [min, max].map(|end| request_text("", Some(&quantity(end))));
    let keep_label = field.say(Text::SliderKeep.with("value", quantity(resting)));
    let track = tag("input", "")
        .with("type", "range")
        .with("min", &plain(min))
        .with("max", &plain(max))
        .with("step", &plain(spec.increment()))
        .with("autocomplete", "off")
        .with("aria-labelledby", &field.id("prompt"))
        .with("aria-describedby", &field.description())
        .with_live("aria-valuetext", move || {
            Some(value().map_or_else(|| field.say(Text::SliderUnset), &quantity))
        })
        .with_live_flag("data-unset", is_unset)
        .following(move |track| {
            set_style(
                track,
                "--ap-filled",
                &plain(if max > min { (position() - min) / (max - min) } else { 0.0 }),
            );
            track.unchecked_ref::<HtmlInputElement>().set_value(&plain(position()));
        })
        .on("input", take)
        .on("click", keep)
        // A finger on the handle makes no click.
        .on("pointerup", end_press)
        .on("keydown", on_key)
        .on("pointerdown", remember)
        .on("pointercancel", end_press);
    let keep_button = show(is_unset, move || {
        let keep = move || {
            field.set(Input::Number(resting));
            field.focus_control();
        };
        Button::new(Emphasis::Normal, keep_label.clone(), keep).view()
    });
    let exact = number_box(field, range, ("aria-label", &field.say(Text::SliderValue)), Vec::new());
    let scale = block("ap-track", vec![track.view(), hint(field, ends.into())]);
    block("ap-slider", vec![scale, block("ap-slider-value", vec![exact, keep_button])])
}
