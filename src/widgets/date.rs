use askpanel_core::internal::{Input, Message, Moment, Text};
use askpanel_core::kinds::DateSpec;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlInputElement};

use super::{bounds_hint, hint};
use crate::browser::zone::Zone;
use crate::panel::Field;
use crate::ui::{maybe, span, tag};

pub(super) fn widget(field: Field, spec: &DateSpec) -> AnyView {
    let zone = spec.time.then(|| field.round.locale.zone());
    let zone_name = zone.as_ref().map(|zone| span("", field.say(Text::TimeZone.with("zone", zone.name()))));
    let [min, max] = spec.range();
    // Without a maximum, Chromium waits for a year of six digits.
    let max = max.or(Moment::parse("9999-12-31"));
    let input = tag("input", "ap-input ap-date")
        .with("type", if spec.time { "datetime-local" } else { "date" })
        .with_some("min", min.map(|min| field_value(min, &zone, "T00:00")).as_deref())
        .with_some("max", max.map(|max| field_value(max, &zone, "T23:59")).as_deref())
        .with("autocomplete", "off");
    let element: HtmlInputElement = input.element();
    let shown_zone = zone.clone();
    // Writing to the field resets a half-typed date, so only a change from elsewhere is written.
    let follow = move |element: &Element| {
        let (element, input) = (element.unchecked_ref(), field.input(Input::clone));
        if read(element, &shown_zone) != input {
            let moment = Moment::parse(input.text());
            element.set_value(&moment.map(|moment| field_value(moment, &shown_zone, "")).unwrap_or_default());
        }
    };
    // A half-typed date fires no `input` event, and must not pass for an untouched one.
    let update = move |_: &Event| {
        let input = read(&element, &zone);
        let current = untrack(|| field.input(Input::clone));
        let shown = Moment::parse(current.text()).map(|moment| field_value(moment, &zone, ""));
        if input != current && shown != Some(element.value()) {
            field.set(input);
        }
    };
    let input =
        ["input", "keyup", "blur"].into_iter().fold(input, |input, name| input.on(name, update.clone()));
    let hint = hint(field, vec![bounds_hint(field, bounds(field, spec)), maybe(zone_name)]);
    vec![field.adopt(input).following(follow).view(), hint].into_any()
}

/// The person's time zone, if the ask wants a time of day.
type FieldZone = Option<Zone>;

fn read(element: &HtmlInputElement, zone: &FieldZone) -> Input {
    match (element.value(), zone) {
        _ if element.validity().bad_input() => Input::Unreadable(String::new()),
        (value, _) if value.is_empty() => Input::Empty,
        (value, Some(zone)) => zone.with_offset(&value).map_or(Input::Unreadable(value), Input::Text),
        (value, None) => Input::Text(value),
    }
}

/// A moment as the field takes it. A day without a time gets `time_of_day` where one is needed.
fn field_value(moment: Moment, zone: &FieldZone, time_of_day: &str) -> String {
    match zone {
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
