//! What was answered, once the form is done with.

use askpanel_core::internal::{Ending, Mark, Outcome, Text};
use askpanel_core::{Answer, Status};
use leptos::prelude::*;

use super::copy_box::copy_box;
use super::{Field, Phase, Round};
use crate::ui::{Button, Emphasis, Notice, Tone, block, maybe, numbered, request_text, span, tag, watch};
use crate::widgets;

pub(super) fn summary(round: Round) -> AnyView {
    let say = |text: Text| round.locale.say(text);
    let answers = round.outgoing();
    let is_copy = round.phase() != Phase::Sent;
    let notice = if let Phase::Copy(advice) = round.phase() {
        let body = vec![span("", say(advice)), copy_box(round, None)];
        Notice { tone: Tone::Info, title: say(Text::CopyTitle), body }
    } else {
        let all_declined = answers.iter().all(|answer| {
            answer.status() == Status::Declined && matches!(answer.ending(), None | Some(Ending::Dismissed))
        });
        let mut body = vec![span("", say(if all_declined { Text::SentDeclined } else { Text::SentDetail }))];
        // The server has the answers, but a host may drop the message that tells the model so.
        if round.is_in_chat() {
            body.extend([span("ap-muted", say(Text::CopyIfStuck)), copy_box(round, None)]);
        }
        Notice { tone: Tone::Success, title: say(Text::Sent), body }
    };
    let footer = is_copy.then(|| {
        let edit = Button::new(Emphasis::Normal, say(Text::EditAnswers), move || round.reopen(".ap-form"));
        block("ap-footer", vec![edit.view()])
    });
    let count = answers.len();
    let rows = numbered(count, move |index| row(Field { round, index }, &answers[index]));
    vec![notice.view(), tag("dl", "ap-summary").holding(vec![rows]), maybe(footer)].into_any()
}

fn row(field: Field, answer: &Answer) -> AnyView {
    let set = field.round.set();
    let ask = &set.asks()[field.index];
    let value = match answer.status() {
        Status::Answered => widgets::shown_value(field, &ask.kind, &untrack(|| field.input(Clone::clone))),
        Status::Deferred => span("ap-muted", field.say(Text::Deferred)),
        _ if matches!(answer.ending(), Some(Ending::Empty | Ending::Opened)) => {
            span("ap-muted", field.say(Text::Sent))
        }
        _ => span("ap-muted", field.say(Text::Declined)),
    };
    let mut said = vec![value, request_text("ap-summary-note", answer.note())];
    said.extend(widgets::shown_remarks(&ask.kind, answer));
    block(
        "ap-summary-row",
        vec![tag("dt", "").with("dir", "auto").text(&ask.prompt), tag("dd", "").holding(said)],
    )
}

/// What would be sent for an ask, with a way back to it.
pub(super) fn review_row(field: Field) -> AnyView {
    let set = field.round.set();
    let ask = &set.asks()[field.index];
    let said = move |_: &str| {
        let entry = field.entry(Clone::clone);
        let value = match entry.outcome {
            Outcome::Answered(_) => {
                widgets::shown_value(field, &field.round.set().asks()[field.index].kind, &entry.input)
            }
            Outcome::Invalid(fault) => span("ap-error", widgets::word_fault(field, fault)),
            Outcome::Marked(Mark::Later) => span("ap-muted", field.say(Text::Deferred)),
            Outcome::Marked(Mark::Skip) => span("ap-muted", field.say(Text::Declined)),
            Outcome::Open => span("ap-muted", field.say(Text::NotAnswered)),
        };
        tag("dd", "").holding(vec![value, request_text("ap-summary-note", Some(entry.note.trim()))])
    };
    // The notice below may skip asks while the review shows.
    let settled = move || field.entry(|entry| entry.is_settled()).to_string();
    let back = Button::new(Emphasis::Link, ask.prompt.clone(), move || field.focus_control());
    block("ap-summary-row", vec![tag("dt", "").holding(vec![back.view()]), watch(settled, said)])
}
