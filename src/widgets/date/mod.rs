use askpanel_core::form::Input;
use askpanel_core::kinds::DateSpec;
use askpanel_core::strings::{Message, Text};
use askpanel_core::values::Moment;
use askpanel_ui::browser::zone::Zone;
use askpanel_ui::{Button, When, effect};
use leptos::html;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::hint::Hint;
use super::widget::{Widget, widget_of_type};
use crate::parts::Part;
use crate::state::Field;

/// An `ask_date`.
pub const DATE: Part = Part { css: &[include_str!("date.css")], adds: widget_of_type!(Date(DateSpec)) };

impl Widget for DateSpec {
    fn control(&self, field: Field) -> AnyView {
        let zone = self.time.then(|| field.locale().zone()).flatten();
        let zone_name = zone.as_ref().map(|zone| field.say(Text::TimeZone.with("zone", zone.name())));
        view! {
            <DateInput field spec=self.clone() zone />
            <Hint field bounds=bounds(field, self)>{zone_name.map(|name| view! { <span>{name}</span> })}</Hint>
        }
        .into_any()
    }

    fn works_as_html(&self) -> bool {
        // Only the browser knows the time zone.
        !self.time
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let text = Moment::parse(input.text()).map(|moment| field.locale().date(moment));
        view! { <span class="ap-value">{text.unwrap_or_default()}</span> }.into_any()
    }

    /// A date-time is cut to the minute and moved to the person's offset, as their field would give it.
    fn as_entered(&self, field: Field, guess: Input) -> Option<Input> {
        if !self.time {
            return Some(guess);
        }
        let zone = field.locale().zone()?;
        zone.with_offset(&zone.wall_clock(Moment::parse(guess.text())?)).map(Input::Text)
    }

    /// The core writes dates as ISO, and people read their own form.
    fn reword(&self, field: Field, fault: Message) -> Message {
        let is_about_range = matches!(fault.text, Text::DateBetween | Text::DateFrom | Text::DateUntil);
        is_about_range.then(|| bounds(field, self)).flatten().unwrap_or(fault)
    }
}

fn bounds(field: Field, spec: &DateSpec) -> Option<Message> {
    spec.bounds(&|bound| field.locale().date(bound))
}

#[component]
fn DateInput(
    field: Field,
    spec: DateSpec,
    /// The person's, if the ask wants a time of day.
    zone: Option<Zone>,
) -> impl IntoView {
    let node_ref = NodeRef::<html::Input>::new();
    field.type_into(node_ref);
    let [min, max] = spec.range();
    let min = min.map(|min| as_value(min, zone.as_ref(), "T00:00"));
    // Without a maximum, Chromium waits for a year of six digits.
    let max = max.or(Moment::parse("9999-12-31")).map(|max| as_value(max, zone.as_ref(), "T23:59"));
    let zone = StoredValue::new(zone);
    let value_of = move |input: &Input| {
        Moment::parse(input.text()).map(|moment| as_value(moment, zone.read_value().as_ref(), ""))
    };
    // Writing to the field resets a half-typed date, so only a change from elsewhere is written.
    effect(move || {
        let input = field.with_input(Input::clone);
        if let Some(element) =
            node_ref.get().filter(|element| read(element, zone.read_value().as_ref()) != input)
        {
            // A half-typed field has no value, so emptying it would be no change.
            element.set_value_as_number(0.0);
            element.set_value(&value_of(&input).unwrap_or_default());
        }
    });
    let take = move || {
        // Removing a field that has focus blurs it too.
        let Some(element) = node_ref.try_get_untracked().flatten() else { return };
        let (entered, current) = (read(&element, zone.read_value().as_ref()), field.with_input(Input::clone));
        if entered != current && value_of(&current) != Some(element.value()) {
            field.set_input(entered);
        }
    };
    let clear = move || {
        field.set_input(Input::Empty);
        field.focus();
    };
    let input = view! {
        <input
            class="ap-input ap-date"
            type=if spec.time { "datetime-local" } else { "date" }
            min=min
            max=max
            autocomplete="off"
            aria-labelledby=field.id("prompt")
            aria-describedby=field.described_by()
            aria-invalid=move || field.aria_invalid()
            node_ref=node_ref
            on:input=move |_| take()
            // A half-typed date fires no `input` event, and must not pass for an untouched one.
            on:keyup=move |_| take()
            on:blur=move |_| take()
        />
    };
    // A browser's own field is emptied one part at a time, if at all.
    view! {
        <div class="ap-date-row">
            {input}
            <When holds=move || field.with_input(|input| !input.is_blank())>
                <Button
                    label=field.say(Text::Clear)
                    on_press=clear
                    attr:aria-describedby=field.id("prompt")
                />
            </When>
        </div>
    }
    .into_any()
}

fn read(element: &HtmlInputElement, zone: Option<&Zone>) -> Input {
    match (element.value(), zone) {
        _ if element.validity().bad_input() => Input::Unreadable(String::new()),
        (value, _) if value.is_empty() => Input::Empty,
        (value, Some(zone)) => zone.with_offset(&value).map_or(Input::Unreadable(value), Input::Text),
        (value, None) => Input::Text(value),
    }
}

/// A moment as the field takes it. A day without a time gets `time_of_day` where one is needed.
fn as_value(moment: Moment, zone: Option<&Zone>, time_of_day: &str) -> String {
    match zone {
        Some(zone) if moment.has_time() => zone.wall_clock(moment),
        Some(_) => format!("{moment}{time_of_day}"),
        None => moment.to_string(),
    }
}
