use askpanel_core::internal::{Input, Message, Moment, Text};
use askpanel_core::kinds::DateSpec;
use leptos::html;
use leptos::prelude::*;
use web_sys::HtmlInputElement;

use super::{bounds_hint, hint};
use crate::browser::{intl, local_time};
use crate::panel::Field;
use crate::ui::{live, span};

pub(super) fn widget(field: Field, spec: &DateSpec) -> AnyView {
    let with_time = spec.time;
    let element = NodeRef::<html::Input>::new();
    // Writing to the field resets a half-typed date, so only a change from elsewhere is written.
    Effect::new(move || {
        let input = field.input(Input::clone);
        if let Some(element) = element.get().filter(|element| read(element, with_time) != input) {
            let moment = Moment::parse(input.text());
            element.set_value(&moment.map(|moment| field_value(moment, with_time, "")).unwrap_or_default());
        }
    });
    // A half-typed date fires no `input` event, and must not pass for an untouched one.
    let update = move || {
        let Some(element) = element.try_get_untracked().flatten() else { return };
        let input = read(&element, with_time);
        let current = untrack(|| field.input(Input::clone));
        let shown = Moment::parse(current.text()).map(|moment| field_value(moment, with_time, ""));
        if input != current && shown != Some(element.value()) {
            field.set(input);
        }
    };
    let [min, max] = spec.range();
    // Without a maximum, Chromium waits for a year of six digits.
    let max = max.or(Moment::parse("9999-12-31"));
    let zone = with_time
        .then(intl::time_zone)
        .flatten()
        .map(|zone| span("", field.say(Text::TimeZone.with("zone", zone))));
    view! {
        <input
            class="ap-input ap-date"
            node_ref=element
            type=if with_time { "datetime-local" } else { "date" }
            min=min.map(|min| field_value(min, with_time, "T00:00"))
            max=max.map(|max| field_value(max, with_time, "T23:59"))
            autocomplete="off"
            aria-labelledby=field.id("prompt")
            aria-describedby=field.description()
            aria-invalid=live(move || field.invalid())
            on:input=move |_| update()
            on:keyup=move |_| update()
            on:blur=move |_| update()
        />
        {hint(field, vec![bounds_hint(field, bounds(field, spec)), zone.into_any()])}
    }
    .into_any()
}

fn read(element: &HtmlInputElement, with_time: bool) -> Input {
    match element.value() {
        _ if element.validity().bad_input() => Input::Unreadable(String::new()),
        value if value.is_empty() => Input::Empty,
        value if with_time => local_time::with_offset(&value).map_or(Input::Unreadable(value), Input::Text),
        value => Input::Text(value),
    }
}

/// A moment as the field takes it. A day without a time gets `time_of_day` where one is needed.
fn field_value(moment: Moment, with_time: bool, time_of_day: &str) -> String {
    match (with_time, moment.has_time()) {
        (true, true) => local_time::wall_clock(&moment.to_string()),
        (true, false) => format!("{moment}{time_of_day}"),
        (false, _) => moment.to_string(),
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
