//! What the panel says when the answers have not gone out.

use askpanel_core::form::{AskId, Blocked, Form};
use askpanel_core::strings::{Message, Text};
use askpanel_core::{Ending, Problem};
use askpanel_ui::browser::focus;
use askpanel_ui::{Button, Keyed, Notice, RequestText, Tone, use_locale};
use leptos::prelude::*;

use super::copy_box::CopyBox;
use super::flow::AskLink;
use crate::state::{Phase, Round, use_round};

/// More would push the buttons out of a small frame.
const MOST_LINKS: usize = 6;

/// All that a notice shows. It is an alert, so typing must not build it anew unless this changes.
#[derive(Clone, PartialEq)]
enum NoticeContent {
    Blocked { asks: Blocked, undecided: usize },
    ConfirmDecline(Option<Ending>),
    Refused { problems: Vec<Problem>, blamed: Vec<AskId> },
    Undelivered { title: Text, cause: Message, advice: Option<Text>, can_retry: bool },
}

fn current_content(round: Round) -> Option<NoticeContent> {
    let undelivered = |title, cause, advice, can_retry| {
        Some(NoticeContent::Undelivered { title, cause, advice, can_retry })
    };
    match round.phase() {
        Phase::Blocked => round.with_form(|form| {
            let asks =
                Some(form.blocked()).filter(|asks| !asks.invalid.is_empty() || !asks.open.is_empty())?;
            Some(NoticeContent::Blocked { asks, undecided: form.undecided() })
        }),
        Phase::ConfirmingDecline(ending) => Some(NoticeContent::ConfirmDecline(ending)),
        Phase::Refused(problems) => round.with_form(|form| {
            let refused = form.entries().filter(|(_, entry)| entry.is_refused());
            let blamed: Vec<AskId> = refused.map(|(ask, _)| ask.id.as_str().into()).collect();
            (!blamed.is_empty() || !problems.is_empty())
                .then_some(NoticeContent::Refused { problems, blamed })
        }),
        Phase::Failed(cause) => undelivered(Text::NotSent, cause, Some(Text::AnswersKept), true),
        Phase::Unconfirmed(cause) => undelivered(Text::NotConfirmed, cause, Some(Text::MayHaveArrived), true),
        Phase::Closed(cause) if round.is_unconfirmed() => {
            undelivered(Text::NotConfirmed, cause, Some(Text::EarlierMayHaveArrived), false)
        }
        // Not "Not sent": an attempt from before a reload, or from another tab, may have arrived.
        Phase::Closed(cause) => {
            let title = if cause == Text::Cancelled.into() { Text::Withdrawn } else { Text::NoLongerOpen };
            undelivered(title, cause, round.has_entries().then_some(Text::AnswersKept), false)
        }
        Phase::Streaming
        | Phase::Open
        | Phase::Sending { .. }
        | Phase::Sent
        | Phase::AnsweredElsewhere
        | Phase::Copy(_) => None,
    }
}

#[component]
pub(super) fn CurrentNotice() -> impl IntoView {
    let round = use_round();
    let notice = |content| match content {
        Some(NoticeContent::Blocked { asks, undecided }) => {
            view! { <BlockedNotice asks undecided /> }.into_any()
        }
        Some(NoticeContent::ConfirmDecline(ending)) => view! { <ConfirmDecline ending /> }.into_any(),
        Some(NoticeContent::Refused { problems, blamed }) => view! { <Refused problems blamed /> }.into_any(),
        Some(NoticeContent::Undelivered { title, cause, advice, can_retry }) => {
            view! { <Undelivered title cause advice can_retry /> }.into_any()
        }
        None => ().into_any(),
    };
    view! { <Keyed key=move || current_content(round) view=notice /> }
}

#[component]
fn BlockedNotice(asks: Blocked, undecided: usize) -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let Blocked { invalid, open } = asks;
    let (has_invalid, has_open) = (!invalid.is_empty(), !open.is_empty());
    let open_title = (has_invalid && has_open)
        .then(|| view! { <span class="ap-notice-title">{locale.say(Text::BlockedOpen)}</span> });
    let send_anyway = (!has_invalid && round.capabilities().skipping_required).then(|| {
        let send = move || round.submit_after(Form::skip_open);
        view! { <div class="ap-buttons"><Button label=locale.say(Text::SendDeclined) on_press=send /></div> }
    });
    let reject_rest = (undecided > 0).then(|| {
        let reject = move || round.submit_after(Form::reject_undecided);
        view! {
            <div class="ap-row">
                <span>{locale.say(Text::HunksUndecided.with("count", undecided))}</span>
                <Button label=locale.say(Text::RejectUndecided) on_press=reject />
            </div>
        }
    });
    let title = locale.say(if has_invalid { Text::BlockedInvalid } else { Text::BlockedOpen });
    view! {
        <Notice tone=Tone::Warning title node_ref=round.landmarks().notice>
            {has_invalid.then(|| view! { <Links asks=invalid /> })}
            {open_title}
            {has_open.then(|| view! { <Links asks=open /> })}
            {send_anyway}
            {reject_rest}
        </Notice>
    }
}

#[component]
fn ConfirmDecline(ending: Option<Ending>) -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let keep_editing = move || {
        round.reopen();
        focus::after_render(round.landmarks().decline);
    };
    let title =
        locale.say(if round.ask_count() == 1 { Text::DeclineQuestion } else { Text::DeclineAllQuestion });
    let detail = if untrack(|| round.has_entries()) { Text::DeclineAllDetail } else { Text::DeclineFinal };
    view! {
        <Notice tone=Tone::Warning title node_ref=round.landmarks().notice>
            <span>{locale.say(detail)}</span>
            <div class="ap-buttons">
                <Button label=locale.say(Text::KeepEditing) on_press=keep_editing />
                <Button label=locale.say(Text::DeclineAllYes) on_press=move || round.send_declined(ending) />
            </div>
        </Notice>
    }
}

#[component]
fn Refused(problems: Vec<Problem>, blamed: Vec<AskId>) -> impl IntoView {
    view! {
        <Notice tone=Tone::Danger title=use_locale().say(Text::Refused) node_ref=use_round().landmarks().notice>
            {problems.iter().map(|problem| view! { <RequestText text=problem.to_string() /> }).collect_view()}
            <Links asks=blamed />
            // The person may be unable to satisfy the server, and must not be left with no way out.
            <CopyBox />
        </Notice>
    }
}

#[component]
fn Undelivered(
    title: Text,
    cause: Message,
    /// `None` if there are no answers to speak of.
    advice: Option<Text>,
    can_retry: bool,
) -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let tone = if title == Text::NotSent { Tone::Danger } else { Tone::Warning };
    let ways_out = move |advice: Text| {
        view! {
            <span>{locale.say(advice)}</span>
            <CopyBox>
                {can_retry.then(|| view! { <Button label=locale.say(Text::Retry) on_press=move || round.retry() /> })}
                {round.can_leave().then(|| view! { <Button label=locale.say(Text::Close) on_press=move || round.leave() /> })}
            </CopyBox>
        }
        .into_any()
    };
    view! {
        <Notice tone title=locale.say(title) node_ref=round.landmarks().notice>
            <span>{locale.say(cause)}</span>
            {advice.map(ways_out)}
        </Notice>
    }
}

#[component]
fn Links(asks: Vec<AskId>) -> impl IntoView {
    let (round, more) = (use_round(), asks.len().saturating_sub(MOST_LINKS));
    let fields = asks.iter().take(MOST_LINKS).filter_map(|id| round.field(id));
    view! {
        <div class="ap-links">
            {fields.map(|field| view! { <AskLink field /> }).collect_view()}
            {(more > 0).then(|| view! { <span>{use_locale().say(Text::AndMore.with("count", more))}</span> })}
        </div>
    }
    .into_any()
}
