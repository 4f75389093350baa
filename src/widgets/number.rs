use askpanel_core::internal::{Edit, Input, Text};
use askpanel_core::kinds::NumberSpec;
use icondata_lu::{LuMinus, LuPlus};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::{bounds_hint, hint};
use crate::panel::Field;
use crate::ui::{Button, Emphasis, Shape, request_text, tag, text_box};

pub(super) fn widget(field: Field, spec: &NumberSpec) -> AnyView {
    let bounds = spec.bounds(field.round.locale.decimal_mark());
    vec![stepper(field, spec), hint(field, vec![bounds_hint(field, bounds)])].into_any()
}

pub(super) fn stepper(field: Field, spec: &NumberSpec) -> AnyView {
    let buttons = [(Text::Decrease, LuMinus, -1), (Text::Increase, LuPlus, 1)].map(|(name, icon, steps)| {
        let step = move || field.edit(Edit::Step(steps));
        Button::new(Emphasis::Icon, field.say(name), step).icon(icon).outside_tab_order().view()
    });
    number_box(field, spec, ("aria-labelledby", &field.id("prompt")), buttons.into())
}

/// A text field rather than `type="number"`, which drops a decimal comma and hides what it cannot read.
pub(super) fn number_box(
    field: Field,
    spec: &NumberSpec,
    name: (&'static str, &str),
    buttons: Vec<AnyView>,
) -> AnyView {
    let mark = field.round.locale.decimal_mark();
    let text = move || {
        field.input(|input| {
            if let Input::Number(number) = input { mark.write(*number) } else { input.text().to_owned() }
        })
    };
    // The keypads of phones have no minus sign.
    let keypad = match spec.min.is_some_and(|min| min >= 0.0) {
        true if spec.integer => "numeric",
        true => "decimal",
        false => "text",
    };
    let input = field
        .describe(text_box(Shape::Line, text, move |text| field.set(Input::Text(text))))
        .with("role", "spinbutton")
        .with("dir", "ltr")
        .with("inputmode", keypad)
        .with(name.0, name.1)
        .with("aria-describedby", &format!("{} {}", field.id("unit"), field.description()))
        .with_some("aria-valuemin", spec.min.map(plain).as_deref())
        .with_some("aria-valuemax", spec.max.map(plain).as_deref())
        .with_live("aria-valuenow", move || field.input(|input| number_in(field, input)).map(plain));
    let on_key = move |event: &KeyboardEvent| {
        let steps = match event.key().as_str() {
            _ if event.is_composing() => return,
            "ArrowUp" => 1,
            "ArrowDown" => -1,
            "PageUp" => 10,
            "PageDown" => -10,
            _ => return,
        };
        event.prevent_default();
        field.edit(Edit::Step(steps));
    };
    let unit = field.text_part("span", "unit").text(spec.unit.as_deref().unwrap_or_default());
    tag("div", "ap-box ap-number")
        .on("keydown", on_key)
        .holding([input.view(), unit].into_iter().chain(buttons).collect())
}

/// A number as HTML attributes take it.
pub(super) fn plain(number: f64) -> String {
    askpanel_core::internal::DecimalMark::Point.write(number)
}

pub(super) fn number_in(field: Field, input: &Input) -> Option<f64> {
    input.number(field.round.locale.decimal_mark()).ok()
}

pub(super) fn shown_value(field: Field, spec: &NumberSpec, input: &Input) -> AnyView {
    let quantity =
        number_in(field, input).map(|number| field.round.locale.quantity(number, spec.unit.as_deref()));
    request_text("ap-value", quantity.as_deref())
}
