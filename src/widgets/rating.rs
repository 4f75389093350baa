use askpanel_core::internal::{Input, Text};
use askpanel_core::kinds::{NumberSpec, RatingIcon, RatingSpec};
use icondata_lu::LuStar;
use leptos::prelude::*;

use super::choice::Choice;
use super::{hint, number};
use crate::panel::Field;
use crate::ui::{block, icon, maybe, request_text, span};

pub(super) fn widget(field: Field, spec: &RatingSpec, range: &NumberSpec) -> AnyView {
    let ends = [(1, &spec.labels.min), (spec.max, &spec.labels.max)];
    if spec.is_typed() {
        let end = |(value, label): (u64, &Option<String>)| {
            let label = label.as_ref().map(|label| format!(": {label}")).unwrap_or_default();
            span("", format!("{value}{label}"))
        };
        return block("ap-rating", vec![number::stepper(field, range), hint(field, ends.map(end).into())]);
    }
    let is_stars = spec.icon == RatingIcon::Star;
    let step = |value: u64| {
        let choice = Choice::of(field, Input::Number(value as f64)).named(words(field, spec, value));
        match is_stars {
            true => choice.view("ap-star", vec![icon(LuStar)]),
            false => choice.view("ap-score", vec![span("", value.to_string())]),
        }
    };
    let steps = block(if is_stars { "ap-stars" } else { "ap-scores" }, (1..=spec.max).map(step).collect());
    let labels = ends.map(|(_, label)| request_text("", Some(label.as_deref().unwrap_or(" "))));
    let has_labels = ends.iter().any(|(_, label)| label.is_some());
    block("ap-rating", vec![steps, maybe(has_labels.then(|| hint(field, labels.into())))])
}

fn words(field: Field, spec: &RatingSpec, value: u64) -> String {
    field.say(Text::Rating.with("value", value).with("max", spec.max))
}

pub(super) fn shown_value(field: Field, spec: &RatingSpec, input: &Input) -> AnyView {
    let value = number::number_in(field, input).unwrap_or_default();
    span("ap-value", words(field, spec, value as u64))
}
