use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::NumberSpec;
use askpanel_core::strings::Text;
use askpanel_core::values::DecimalMark;
use askpanel_ui::{Button, Emphasis, RequestText, TextInput};
use icondata_lu::{LuMinus, LuPlus};
use leptos::ev::KeyboardEvent;
use leptos::html;
use leptos::prelude::*;

use super::hint::Hint;
use super::widget::{Widget, widget_of_type};
use crate::parts::Part;
use crate::state::Field;

/// An `ask_number`.
pub const NUMBER: Part = Part { css: &[], adds: widget_of_type!(Number(NumberSpec)) };

impl Widget for NumberSpec {
    fn control(&self, field: Field) -> AnyView {
        view! {
            <Stepper field range=self.clone() />
            <Hint field bounds=self.bounds(field.locale().decimal_mark()) />
        }
        .into_any()
    }

    fn works_as_html(&self) -> bool {
        true
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let text =
            number_in(field, input).map(|number| field.locale().quantity(number, self.unit.as_deref()));
        view! { <RequestText class="ap-value" text /> }.into_any()
    }
}

/// A number to type, or to step up and down.
#[component]
pub(super) fn Stepper(field: Field, range: NumberSpec) -> impl IntoView {
    let node_ref = NodeRef::new();
    field.type_into(node_ref);
    // The arrow keys do the same, so Tab passes them by.
    let button = move |name: Text, icon, steps| {
        let step = move || field.edit(Edit::Step(steps));
        view! { <Button emphasis=Emphasis::IconOnly icon label=field.say(name) on_press=step attr:tabindex="-1" /> }.into_any()
    };
    view! {
        <NumberBox field range node_ref>
            {button(Text::Decrease, LuMinus, -1)}
            {button(Text::Increase, LuPlus, 1)}
        </NumberBox>
    }
}

/// A text field rather than `type="number"`, which drops a decimal comma and hides what it cannot read.
#[component]
pub(super) fn NumberBox(
    field: Field,
    range: NumberSpec,
    node_ref: NodeRef<html::Input>,
    /// Its name, if that is not the prompt.
    #[prop(optional)]
    name: Option<String>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let mark = field.locale().decimal_mark();
    let text = move || {
        field.with_input(|input| match input {
            Input::Number(number) => mark.write(*number),
            typed => typed.text().to_owned(),
        })
    };
    // The keypads of phones have no minus sign.
    let keypad = match range.min.is_some_and(|min| min >= 0.0) {
        true if range.integer => "numeric",
        true => "decimal",
        false => "text",
    };
    let on_key = move |event: KeyboardEvent| {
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
    let labelled_by = name.is_none().then(|| field.id("prompt"));
    view! {
        <div class="ap-box ap-number" on:keydown=on_key>
            <TextInput
                node_ref
                dir="ltr"
                value=text
                on_input=move |text| field.set_input(Input::Text(text))
                attr:role="spinbutton"
                attr:inputmode=keypad
                attr:aria-label=name
                attr:aria-labelledby=labelled_by
                attr:aria-describedby=format!("{} {}", field.id("unit"), field.described_by())
                attr:aria-invalid=move || field.aria_invalid()
                attr:aria-valuemin=range.min.map(for_html)
                attr:aria-valuemax=range.max.map(for_html)
                attr:aria-valuenow=move || field.with_input(|input| number_in(field, input)).map(for_html)
            />
            <span class="ap-unit" id=field.id("unit") dir="auto">{range.unit}</span>
            {children.map(|children| children())}
        </div>
    }
    .into_any()
}

/// A number as attributes take it.
pub(super) fn for_html(number: f64) -> String {
    DecimalMark::Point.write(number)
}

pub(super) fn number_in(field: Field, input: &Input) -> Option<f64> {
    input.number(field.locale().decimal_mark()).ok()
}
