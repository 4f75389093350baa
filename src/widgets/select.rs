use std::rc::Rc;

use askpanel_core::internal::{Input, Message, Text};
use askpanel_core::kinds::{Kind, SelectOption, SelectSpec};
use icondata_lu::LuSearch;
use leptos::prelude::*;

use super::choice::{Choice, swatch};
use super::typed_row::typed_row;
use super::{bounds_hint, hint, preview};
use crate::panel::Field;
use crate::ui::{
    Button, Emphasis, Shape, block, icon, in_boxes, live_text, maybe, named_icon, request_text, span, status,
    tag, text_box, watch,
};

const MOST_WITHOUT_FILTER: usize = 12;

pub(super) fn widget(field: Field, spec: &SelectSpec) -> AnyView {
    let is_long = spec.options.len() > MOST_WITHOUT_FILTER;
    let query = is_long.then(|| RwSignal::new(String::new()));
    let holder =
        tag("div", "ap-options").with("data-display", spec.display.as_str()).with_flag("data-long", is_long);
    let scroller: web_sys::Element = holder.element();
    let from_the_top = move |query: &str| {
        scroller.set_scroll_top(0);
        rows(field, query)
    };
    // Each query gets new rows. The space keeps the key from being empty.
    let filtered = |query: RwSignal<String>| watch(move || format!(" {}", query.get()), from_the_top);
    let options = holder.holding(vec![query.map_or_else(|| rows(field, ""), filtered)]);
    let filter = query.map(|query| filter(field, query, spec.options.len()));
    vec![
        maybe(filter),
        preview::beside(field, spec, options),
        maybe((spec.multiple || is_long).then(|| tally(field, spec))),
    ]
    .into_any()
}

pub(super) fn with_spec<T: Default>(field: Field, read: impl FnOnce(&SelectSpec) -> T) -> T {
    match &field.round.set().asks()[field.index].kind {
        Kind::Select(spec) => read(spec),
        _ => T::default(),
    }
}

fn rows(field: Field, query: &str) -> AnyView {
    let shown = with_spec(field, |spec| matching(spec, query));
    let count = shown.len();
    let row = move |at: usize| maybe(with_spec(field, |spec| Some(option(field, spec, shown[at]))));
    in_boxes(count, &|_| true, Rc::new(row))
}

fn matching(spec: &SelectSpec, query: &str) -> Vec<usize> {
    // The browser's case tables cost the bundle nothing.
    let lower = |text: &str| String::from(js_sys::JsString::from(text).to_lower_case());
    let query = lower(query.trim());
    let is_match = |option: &SelectOption| {
        let text = lower(&format!("{} {}", option.label, option.description.as_deref().unwrap_or_default()));
        query.split_whitespace().all(|word| text.contains(word))
    };
    (0..spec.options.len()).filter(|&at| query.is_empty() || is_match(&spec.options[at])).collect()
}

fn filter(field: Field, query: RwSignal<String>, total: usize) -> AnyView {
    let label = field.say(Text::Filter);
    let input = text_box(Shape::Line, move || query.get(), move |text| query.set(text))
        .with("type", "search")
        .with("aria-label", &label)
        .with("placeholder", &label);
    let result =
        status("ap-unit", move || match with_spec(field, |spec| matching(spec, &query.get()).len()) {
            0 => field.say(Text::FilterEmpty),
            count if count == total => String::new(),
            count => field.say(Text::FilterCount.with("count", count).with("total", total)),
        });
    block("ap-box ap-filter", vec![icon(LuSearch), input.view(), result])
}

fn option(field: Field, spec: &SelectSpec, position: usize) -> AnyView {
    let option = &spec.options[position];
    let mut choice = Choice::at(field, position);
    choice.is_checkbox = spec.multiple;
    let description = option.description.as_deref().map(|description| {
        // The label alone is the name, so that a screen reader's list of options stays short.
        let id = field.id(&format!("option{position}"));
        (choice.name, choice.described_by) = (Some(label(field, option)), Some(id.clone()));
        tag("span", "ap-description").with("id", &id).with("dir", "auto").text(description)
    });
    let text = tag("span", "ap-option-text")
        .holding(vec![request_text("ap-label", Some(&label(field, option))), maybe(description)]);
    let marks = [option.icon.as_deref().map(named_icon), option.color.as_ref().map(swatch)];
    choice.position = Some(position);
    let row = choice.view("ap-option", marks.into_iter().flatten().chain([text]).collect());
    if option.free_text { typed_row(field, position, spec.secret, row) } else { row }
}

pub(super) fn label(field: Field, option: &SelectOption) -> String {
    match option.label.trim() {
        "" => option.id.clone(),
        // The row that a questionnaire gets is the panel's own text.
        label if option.free_text && label == Message::from(Text::TypeSomething).to_string() => {
            field.say(Text::TypeSomething)
        }
        _ => option.label.clone(),
    }
}

/// What is chosen so far, which a filter or a long list may hide.
fn tally(field: Field, spec: &SelectSpec) -> AnyView {
    let chosen = live_text("ap-counter", move || {
        field.input(|input| match input.picks() {
            [] => String::new(),
            picks => with_spec(field, |spec| match spec.multiple {
                true => field.say(Text::Chosen.with("count", picks.len())),
                false => label(field, &spec.options[picks[0]]),
            }),
        })
    });
    if !spec.multiple {
        return hint(field, vec![chosen]);
    }
    let mut row =
        vec![hint(field, vec![bounds_hint(field, spec.bounds().or(Some(Text::ChooseAny.into()))), chosen])];
    if spec.min.unwrap_or(0) == 0 {
        let is_none = move || field.input(|input| *input == Input::Picks(Vec::new()));
        let toggle =
            move || field.set(if untrack(is_none) { Input::Empty } else { Input::Picks(Vec::new()) });
        row.push(Button::new(Emphasis::Normal, field.say(Text::NoneOfThese), toggle).pressed(is_none).view());
    }
    block("ap-row", row)
}

pub(super) fn shown_value(field: Field, spec: &SelectSpec, input: &Input) -> AnyView {
    let pill = |&position: &usize| {
        let option = &spec.options[position];
        let text = match untrack(|| field.entry(|entry| entry.free_text.trim().to_owned())) {
            typed if typed.is_empty() || !option.free_text => label(field, option),
            _ if spec.secret => field.say(Text::SecretHidden),
            typed => typed,
        };
        block("ap-pill", vec![maybe(option.color.as_ref().map(swatch)), request_text("", Some(&text))])
    };
    match input.picks() {
        [] => span("ap-value", field.say(Text::NoneOfThese)),
        picks => block("ap-pills", picks.iter().map(pill).collect()),
    }
}
