use askpanel_core::internal::{Input, Message, Moment, Text};
use askpanel_core::kinds::DateSpec;
use leptos::html;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::{bounds_hint, hint};
use crate::browser::zone::Zone;
use crate::panel::Field;
use crate::ui::{live, span};

pub(super) fn widget(field: Field, spec: &DateSpec) -> AnyView {
    let zone = spec.time.then(|| field.round.locale.zone());
    let zone_name = zone.as_ref().map(|zone| span("", field.say(Text::TimeZone.with("zone", zone.name()))));
    let zone = StoredValue::new_local(zone);
    let element = NodeRef::<html::Input>::new();
    // Writing to the field resets a half-typed date, so only a change from elsewhere is written.
    Effect::new(move || {
        let input = field.input(Input::clone);
        if let Some(element) = element.get().filter(|element| read(element, zone) != input) {
            let moment = Moment::parse(input.text());
            element.set_value(&moment.map(|moment| field_value(moment, zone, "")).unwrap_or_default());
        }
    });
    // A half-typed date fires no `input` event, and must not pass for an untouched one.
    let update = move || {
        let Some(element) = element.try_get_untracked().flatten() else { return };
        let input = read(&element, zone);
        let current = untrack(|| field.input(Input::clone));
        let shown = Moment::parse(current.text()).map(|moment| field_value(moment, zone, ""));
        if input != current && shown != Some(element.value()) {
            field.set(input);
        }
    };
    let [min, max] = spec.range();
    // Without a maximum, Chromium waits for a year of six digits.
    let max = max.or(Moment::parse("9999-12-31"));
    view! {
        <input
            class="ap-input ap-date"
            node_ref=element
            type=if spec.time { "datetime-local" } else { "date" }
            min=min.map(|min| field_value(min, zone, "T00:00"))
            max=max.map(|max| field_value(max, zone, "T23:59"))
            autocomplete="off"
            aria-labelledby=field.id("prompt")
            aria-describedby=field.description()
            aria-invalid=live(move || field.invalid())
            on:input=move |_| update()
            on:keyup=move |_| update()
            on:blur=move |_| update()
        />
        {hint(field, vec![bounds_hint(field, bounds(field, spec)), zone_name.into_any()])}
    }
    .into_any()
}

/// The person's time zone, if the ask wants a time of day.
type FieldZone = StoredValue<Option<Zone>, LocalStorage>;

fn read(element: &HtmlInputElement, zone: FieldZone) -> Input {
    match (element.value(), zone.get_value()) {
        _ if element.validity().bad_input() => Input::Unreadable(String::new()),
        (value, _) if value.is_empty() => Input::Empty,
        (value, Some(zone)) => zone.with_offset(&value).map_or(Input::Unreadable(value), Input::Text),
        (value, None) => Input::Text(value),
    }
}

/// A moment as the field takes it. A day without a time gets `time_of_day` where one is needed.
fn field_value(moment: Moment, zone: FieldZone, time_of_day: &str) -> String {
    match zone.get_value() {
        Some(zone) if moment.has_time() => zone.wall_clock(moment),
        Some(_) => format!("{moment}{time_of_day}"),
        None => moment.to_string(),
    }
}

pub(super) fn bounds(field: Field, spec: &DateSpec) -> Option<Message> {
    spec.bounds(&|bound| field.round.locale.date(bound))
}

pub(super) fn shown_value(field: Field, input: &Input) -> AnyView {
    span(
        "ap-value",
        Moment::parse(input.text()).map(|moment| field.round.locale.date(moment)).unwrap_or_default(),
    )
}

/// A date-time to the minute, in the person's offset, as their field would give it.
pub(super) fn as_entered(field: Field, input: &Input) -> Option<Input> {
    let zone = field.round.locale.zone();
    zone.with_offset(&zone.wall_clock(Moment::parse(input.text())?)).map(Input::Text)
}
