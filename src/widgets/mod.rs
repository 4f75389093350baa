//! One widget for each type of ask. Each shows a [`Field`] and reports edits; none holds a rule.

mod choice;
pub(crate) mod choice_keys;
mod code_diff;
mod color;
mod confirm;
mod date;
mod number;
mod preview;
mod rank;
mod rank_drag;
mod rating;
mod select;
mod slider;
mod text;
mod typed_row;

use askpanel_core::Answer;
use askpanel_core::internal::{IS_LEAN, Input, Message, Text};
use askpanel_core::kinds::{Kind, TextSpec};
pub(crate) use code_diff::resume as resume_review;
use leptos::prelude::*;

use crate::panel::Field;
use crate::ui::{maybe, request_text, span, tag};

pub(crate) fn widget(field: Field, kind: &Kind) -> AnyView {
    match (kind, kind.as_number()) {
        (Kind::Text(spec), _) => text::widget(field, spec),
        (Kind::Select(spec), _) => select::widget(field, spec),
        (Kind::Confirm(spec), _) => confirm::widget(field, spec),
        (Kind::CodeDiff(spec), _) if !IS_LEAN => code_diff::widget(field, spec),
        (Kind::Rating(spec), Some(range)) => rating::widget(field, spec, &range),
        (Kind::Slider(spec), Some(range)) => slider::widget(field, spec, &range),
        (_, Some(range)) => number::widget(field, &range),
        (Kind::Date(spec), _) => date::widget(field, spec),
        (Kind::Rank(spec), _) => rank::widget(field, spec),
        (Kind::Color(spec), _) => color::widget(field, spec),
        _ => {
            let mut free_text = TextSpec::default();
            free_text.multiline = true;
            text::widget(field, &free_text)
        }
    }
}

/// Valid input as a person reads it, for a suggestion or the summary.
pub(crate) fn shown_value(field: Field, kind: &Kind, input: &Input) -> AnyView {
    match (kind, kind.as_number()) {
        (Kind::Text(_), _) if kind.is_secret() => span("ap-muted", field.say(Text::SecretHidden)),
        (Kind::Select(spec), _) => select::shown_value(field, spec, input),
        (Kind::Confirm(spec), _) => confirm::shown_value(field, spec, input),
        (Kind::CodeDiff(_), _) => code_diff::shown_value(field, input),
        (Kind::Rating(spec), _) => rating::shown_value(field, spec, input),
        (_, Some(range)) => number::shown_value(field, &range, input),
        (Kind::Date(_), _) => date::shown_value(field, input),
        (Kind::Rank(spec), _) => rank::shown_value(spec, input),
        (Kind::Color(spec), _) => color::shown_value(spec, input),
        _ => request_text("ap-value", Some(input.text())),
    }
}

/// What goes with an answer's value in the summary.
pub(crate) fn shown_remarks(kind: &Kind, answer: &Answer) -> Vec<AnyView> {
    if let Kind::CodeDiff(spec) = kind
        && !IS_LEAN
    {
        code_diff::shown_remarks(spec, answer)
    } else {
        Vec::new()
    }
}

/// The agent's guess as the person would have entered it, if they could have.
pub(crate) fn as_entered(field: Field, kind: &Kind, guess: Input) -> Option<Input> {
    match (kind, &guess) {
        (Kind::Date(date), _) if date.time => date::as_entered(field, &guess),
        (Kind::Text(spec), Input::Text(text)) if !spec.multiline && text.contains(['\n', '\r']) => None,
        (Kind::Color(_), Input::Text(text)) if !color::is_color(text) => None,
        _ => Some(guess),
    }
}

/// Whether it is answered by picking from what is listed.
pub(crate) fn has_choices(kind: &Kind) -> bool {
    match kind {
        Kind::Select(_) => true,
        Kind::Color(color) => !color.palette.is_empty(),
        kind => is_radio_group(kind),
    }
}

pub(crate) fn is_radio_group(kind: &Kind) -> bool {
    match kind {
        Kind::Select(select) => !select.multiple,
        Kind::Rating(rating) => !rating.is_typed(),
        Kind::Color(color) => !color.allow_custom,
        Kind::Confirm(_) => true,
        _ => false,
    }
}

/// A fault in the person's words. The core writes dates as ISO, and people read their own form.
pub(crate) fn word_fault(field: Field, fault: Message) -> String {
    let set = field.round.set();
    let is_about_range = matches!(fault.text, Text::DateBetween | Text::DateFrom | Text::DateUntil);
    let reworded = match &set.asks()[field.index].kind {
        Kind::Date(spec) if is_about_range => date::bounds(field, spec),
        _ if fault.text == Text::AnswerNeeded && set.is_dialog() => Some(Text::AnswerRequired.into()),
        _ => None,
    };
    field.say(reworded.unwrap_or(fault))
}

/// The line under a control that says what is expected. Its id is part of the ask's description.
fn hint(field: Field, parts: Vec<AnyView>) -> AnyView {
    tag("div", "ap-hint").with("id", &field.id("hint")).holding(parts)
}

/// Bounds in words. They give way to an error, which repeats them.
fn bounds_hint(field: Field, bounds: Option<Message>) -> AnyView {
    maybe(bounds.map(|bounds| span("ap-bounds", field.say(bounds))))
}
