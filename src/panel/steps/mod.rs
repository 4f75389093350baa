//! Steps mode: one ask at a time, and a review before sending.

mod keys;

use askpanel_core::Span;
use askpanel_core::internal::{Edit, Outcome, Text};
use askpanel_core::kinds::Kind;
use leptos::prelude::*;
use web_sys::Event;

pub(super) use self::keys::press;
use super::{Field, Round, ask, summary};
use crate::ui::{Button, Emphasis, block, legend, live_text, maybe, numbered, show, tag, watch};
use crate::widgets;

/// More would not fit a narrow frame.
const MOST_DOTS: usize = 12;

/// The position of the last step: the review, or the only ask.
fn last(round: Round) -> usize {
    Some(round.set().asks().len()).filter(|count| *count > 1).unwrap_or(0)
}

pub(super) fn go_to(round: Round, step: RwSignal<usize>, position: usize) {
    drop_blank_row(round, step.get_untracked());
    step.set(position.min(last(round)));
    // Not an option, as Enter would then choose it.
    round.focus(r#".ap-step :is([tabindex="-1"]:not(button), .ap-control :is(input, textarea, button))"#);
}

/// A typed row that was opened and left empty is no choice.
fn drop_blank_row(round: Round, index: usize) {
    if round
        .set()
        .asks()
        .get(index)
        .is_some_and(|ask| untrack(|| round.entry(index, |entry| entry.has_blank_row(ask))))
    {
        round.edit(index, Edit::DropBlankRow);
    }
}

/// Goes to the next step, or from the last one submits. A fault is pointed out first.
fn go_on(round: Round, step: RwSignal<usize>) {
    let index = step.get_untracked();
    if index < round.set().asks().len() {
        let field = Field { round, index };
        drop_blank_row(round, index);
        field.edit(Edit::Leave);
        if index < last(round)
            && untrack(|| {
                field.entry(|entry| matches!(entry.outcome, Outcome::Invalid(_)) && entry.fault().is_some())
            })
        {
            return;
        }
    }
    if index == last(round) { round.submit() } else { go_to(round, step, index + 1) }
}

pub(super) fn view(round: Round, step: RwSignal<usize>) -> AnyView {
    let count = round.set().asks().len();
    // Each step is built afresh, so nothing that was typed can carry over into the next.
    let content = watch(
        move || step.get().to_string(),
        move |_| {
            let index = step.get_untracked();
            if index == count {
                return review(round);
            }
            vec![ask::ask(Field { round, index }, Span::Full), keys_legend(round, index)].into_any()
        },
    );
    block("ap-step", vec![maybe((count > 1).then(|| dots(round, step, count))), content])
}

fn dots(round: Round, step: RwSignal<usize>, count: usize) -> AnyView {
    let name = move |index: usize| match index == count {
        true => round.locale.say(Text::Review),
        false => round.locale.say(Text::StepOf.with("number", index + 1).with("total", count)),
    };
    let dot = |index: usize| {
        let is_settled = move || index < count && round.entry(index, |entry| entry.is_settled());
        tag("button", "ap-dot")
            .with("type", "button")
            .with("aria-label", &name(index))
            .with_live("aria-current", move || (step.get() == index).then_some("step"))
            .with_live_flag("data-settled", is_settled)
            .with_flag("data-review", index == count)
            .on("click", move |_: &Event| go_to(round, step, index))
            .view()
    };
    let dots = (count <= MOST_DOTS).then(|| block("ap-dots", (0..=count).map(dot).collect()));
    let words = live_text("", move || if step.get() < count { name(step.get()) } else { String::new() });
    block("ap-steps", vec![maybe(dots), words])
}

fn keys_legend(round: Round, index: usize) -> AnyView {
    let set = round.set();
    let kind = &set.asks()[index].kind;
    let is_multiple = matches!(kind, Kind::Select(select) if select.multiple);
    let keys = [
        ("↑↓", Text::Choose, widgets::has_choices(kind)),
        ("Space", Text::Toggle, is_multiple),
        (
            "Enter",
            if last(round) == 0 { Text::Submit } else { Text::Next },
            !matches!(kind, Kind::Text(text) if text.multiline),
        ),
        ("Esc", Text::Cancel, true),
    ];
    legend(
        keys.into_iter()
            .filter(|(.., applies)| *applies)
            .map(|(key, text, _)| (key, round.locale.say(text)))
            .collect(),
    )
}

fn review(round: Round) -> AnyView {
    let count = round.set().asks().len();
    let heading = tag("div", "ap-prompt").with("tabindex", "-1").text(&round.locale.say(Text::Review));
    let rows = numbered(count, move |index| summary::review_row(Field { round, index }));
    block("ap-step-review", vec![heading, tag("dl", "ap-summary").holding(vec![rows])])
}

/// What stands in the footer beside "Decline all". `submit` makes the last step's button.
pub(super) fn buttons(
    round: Round,
    step: RwSignal<usize>,
    submit: impl Fn() -> AnyView + 'static,
) -> Vec<AnyView> {
    let say = move |text: Text| round.locale.say(text);
    let go_back = move || go_to(round, step, step.get_untracked().saturating_sub(1));
    let is_last = move || step.get() == last(round);
    vec![
        show(
            move || step.get() > 0,
            move || Button::new(Emphasis::Normal, say(Text::Previous), go_back).view(),
        ),
        show(
            move || !is_last(),
            move || Button::new(Emphasis::Primary, say(Text::Next), move || go_on(round, step)).view(),
        ),
        show(is_last, submit),
    ]
}
