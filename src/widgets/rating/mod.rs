use askpanel_core::form::{Edit, Input};
use askpanel_core::kinds::{RatingIcon, RatingSpec};
use askpanel_core::strings::Text;
use askpanel_ui::{Icon, RequestText};
use icondata_lu::LuStar;
use leptos::prelude::*;

use super::choice::{Choice, Choices, Meaning, focus_choice};
use super::hint::Hint;
use super::number::{Stepper, number_in};
use super::widget::{Interaction, Widget, widget_of_type};
use crate::parts::Part;
use crate::state::Field;

/// An `ask_rating`.
pub const RATING: Part = Part {
    css: &[super::choice::CSS, include_str!("rating.css")],
    adds: widget_of_type!(Rating(RatingSpec)),
};

const POINTS: Meaning = Meaning {
    edit: |point| Edit::Set(Input::Number(point as f64)),
    picked: |input| if let Input::Number(point) = input { vec![*point as usize] } else { Vec::new() },
};

impl Widget for RatingSpec {
    fn control(&self, field: Field) -> AnyView {
        let spec = self.clone();
        let scale = if self.is_typed() {
            view! { <TypedScale field spec /> }.into_any()
        } else {
            view! { <Scale field spec /> }.into_any()
        };
        view! { <div class="ap-rating">{scale}</div> }.into_any()
    }

    fn works_as_html(&self) -> bool {
        true
    }

    fn show_value(&self, field: Field, input: &Input) -> AnyView {
        let value = number_in(field, input).unwrap_or_default() as u64;
        view! { <span class="ap-value">{in_words(field, value, self.max)}</span> }.into_any()
    }

    fn interaction(&self) -> Interaction {
        if self.is_typed() { Interaction::Direct } else { Interaction::PickOne }
    }
}

#[component]
fn Scale(field: Field, spec: RatingSpec) -> impl IntoView {
    field.on_focus_request(move |request| focus_choice(field, request));
    let (is_stars, max) = (spec.icon == RatingIcon::Star, spec.max);
    let point = move |value: u64| {
        let (class, face) = match is_stars {
            true => ("ap-star", view! { <Icon icon=LuStar /> }.into_any()),
            false => ("ap-score", view! { <span>{value.to_string()}</span> }.into_any()),
        };
        let (is_picked, name) =
            (field.shown_input() == Input::Number(value as f64), Some(in_words(field, value, max)));
        view! { <Choice field class number={value as usize} is_picked name>{face}</Choice> }
    };
    let ends = [spec.labels.min, spec.labels.max];
    let labels = ends.iter().any(Option::is_some).then(|| {
        // A blank keeps the other label at its end.
        let [low, high] = ends.map(|label| label.unwrap_or_else(|| " ".to_owned()));
        view! { <Hint field><RequestText text=low /><RequestText text=high /></Hint> }.into_any()
    });
    view! {
        <Choices field meaning=POINTS class=if is_stars { "ap-stars" } else { "ap-scores" }>{(1..=max).map(point).collect_view()}</Choices>
        {labels}
    }
    .into_any()
}

/// For a scale with too many points to list.
#[component]
fn TypedScale(field: Field, spec: RatingSpec) -> impl IntoView {
    let end = |value: u64, label: &Option<String>| match label {
        Some(label) => format!("{value}: {label}"),
        None => value.to_string(),
    };
    let (low, high) = (end(1, &spec.labels.min), end(spec.max, &spec.labels.max));
    view! {
        <Stepper field range=spec.as_number() />
        <Hint field><span>{low}</span><span>{high}</span></Hint>
    }
    .into_any()
}

fn in_words(field: Field, value: u64, max: u64) -> String {
    field.say(Text::Rating.with("value", value).with("max", max))
}
