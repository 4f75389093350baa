//! Steps mode: one ask at a time, and a review before sending.

mod keys;
mod last_step;
mod navigation;

use std::sync::Arc;

use askpanel_core::form::Entry;
use askpanel_core::strings::Text;
use askpanel_core::{Mode, Span};
use askpanel_ui::{Button, Emphasis, Keyed, Legend, LongList, When, live_text, use_locale};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use self::last_step::ReviewStep;
use self::navigation::{Steps, interaction};
use super::ask::AskGroup;
use super::flow::Flow;
use super::footer::Submit;
use crate::parts::{Addition, Part};
use crate::state::{Field, use_round};
use crate::widgets::Interaction;

/// More would not fit a narrow frame.
const MOST_DOTS: usize = 12;

/// The mode `steps`.
pub const STEPS: Part = Part {
    css: &[include_str!("steps.css")],
    adds: &[Addition::Flow(Mode::Steps, |round| Some(Arc::new(Steps::new(round))))],
};

impl Flow for Steps {
    fn asks(&self) -> AnyView {
        view! { <Step steps=*self /> }.into_any()
    }

    fn buttons(&self) -> Option<AnyView> {
        Some(view! { <StepButtons steps=*self /> }.into_any())
    }

    fn press(&self, event: &KeyboardEvent) -> bool {
        keys::press(*self, event)
    }

    fn go_to_ask(&self, field: Field) {
        self.go_to_field(field);
    }
}

#[component]
fn Step(steps: Steps) -> impl IntoView {
    let last = Memo::new(move |_| steps.last());
    let content = move |step: usize| match steps.field_at(step) {
        Some(field) => view! { <AskStep steps field /> }.into_any(),
        None => view! { <ReviewStep steps /> }.into_any(),
    };
    view! {
        <div class="ap-step">
            <When holds=move || { last.get() > 0 }><Dots steps review=last /></When>
            <Keyed key=move || steps.current() view=content />
        </div>
    }
    .into_any()
}

#[component]
fn AskStep(steps: Steps, field: Field) -> impl IntoView {
    let interaction = interaction(field);
    let is_lone = Memo::new(move |_| steps.last() == 0);
    let keys = move |enter| {
        [
            interaction.has_choices().then_some(("↑↓", Text::Choose)),
            (interaction == Interaction::PickMany).then_some(("Space", Text::Toggle)),
            (interaction != Interaction::Multiline).then_some(("Enter", enter)),
            Some(("Esc", Text::Cancel)),
        ]
    };
    view! {
        <AskGroup field span=Span::Full focus_ref=interaction.starts_on_ask().then_some(steps.landing) />
        {move || {
            let enter = if is_lone.get() { Text::Submit } else { Text::Next };
            view! { <Legend keys=keys(enter).into_iter().flatten().collect() /> }
        }}
    }
    .into_any()
}

#[component]
fn Dots(steps: Steps, review: Memo<usize>) -> impl IntoView {
    let locale = use_locale();
    let round = use_round();
    let shown = Memo::new(move |_| round.shown_positions());
    let total =
        move || if round.phase().is_streaming() { "…".to_owned() } else { shown.read().len().to_string() };
    let number = move |step: usize| shown.read().partition_point(|position| *position <= step);
    let name = move |step: usize| match step == review.get() {
        true => locale.say(Text::Review),
        false => locale.say(Text::StepOf.with("number", number(step)).with("total", total())),
    };
    let dot = move |step: usize| {
        view! {
            <button
                type="button"
                class="ap-dot"
                aria-label=move || name(step)
                aria-current=move || (steps.current() == step).then_some("step")
                data-settled=move || steps.field_at(step).is_some_and(|field| field.with_entry(Entry::is_settled))
                data-review=move || step == review.get()
                on:click=move |_| steps.go_to(step)
            ></button>
        }
        .into_any()
    };
    view! {
        <div class="ap-steps">
            <When holds=move || shown.read().len() <= MOST_DOTS>
                <div class="ap-dots"><LongList keys=move || [shown.get(), vec![review.get()]].concat() item=dot /></div>
            </When>
            <span>{live_text(move || Some(steps.current()).filter(|step| *step < review.get()).map(name))}</span>
        </div>
    }
    .into_any()
}

#[component]
fn StepButtons(steps: Steps) -> impl IntoView {
    let locale = use_locale();
    view! {
        <When holds=move || { steps.current() > 0 }>
            <Button action="step" ignores_double_click=true label=locale.say(Text::Previous) on_press=move || steps.go_back() />
        </When>
        <When holds=move || { steps.current() < steps.last() } fallback=Submit>
            <Button
                emphasis=Emphasis::Primary
                action="step"
                ignores_double_click=true
                label=locale.say(Text::Next)
                disabled=move || steps.current() == steps.furthest()
                on_press=move || steps.go_on()
            />
        </When>
    }
    .into_any()
}
