//! What the panel says when the answers have not gone out.

use askpanel_core::Problem;
use askpanel_core::internal::{AskId, Blocked, Ending, Form, Message, Text};
use leptos::prelude::*;

use super::copy_box::CopyBox;
use super::flow::AskLink;
use crate::browser::focus;
use crate::locale::use_locale;
use crate::state::{Phase, Round, use_round};
use crate::ui::{Button, Keyed, Notice, RequestText, Tone};

/// More would push the buttons out of a small frame.
const MOST_LINKS: usize = 6;

/// All that a notice shows. It is an alert, so typing must not build it anew unless this changes.
#[derive(Clone, PartialEq)]
enum News {
    Blocked { asks: Blocked, undecided: usize },
    ConfirmDecline(Option<Ending>),
    Refused { problems: Vec<Problem>, blamed: Vec<AskId> },
    NotSent { cause: Message, can_retry: bool },
}

fn news(round: Round) -> Option<News> {
    match round.phase() {
        Phase::Blocked => round.with_form(|form| {
            let asks =
                Some(form.blocked()).filter(|asks| !asks.invalid.is_empty() || !asks.open.is_empty())?;
            Some(News::Blocked { asks, undecided: form.undecided() })
        }),
        Phase::ConfirmingDecline(ending) => Some(News::ConfirmDecline(ending)),
        Phase::Refused(problems) => round.with_form(|form| {
            let refused = form.entries().filter(|(_, entry)| !entry.refusals.is_empty());
            let blamed: Vec<AskId> = refused.map(|(ask, _)| ask.id.as_str().into()).collect();
            (!blamed.is_empty() || !problems.is_empty()).then_some(News::Refused { problems, blamed })
        }),
        Phase::Failed(cause) => Some(News::NotSent { cause, can_retry: true }),
        Phase::Closed(cause) => Some(News::NotSent { cause, can_retry: false }),
        Phase::Open | Phase::Sending { .. } | Phase::Sent | Phase::Copy(_) => None,
    }
}

#[component]
pub(super) fn CurrentNotice() -> impl IntoView {
    let round = use_round();
    let notice = |news| match news {
        Some(News::Blocked { asks, undecided }) => view! { <BlockedNotice asks undecided /> }.into_any(),
        Some(News::ConfirmDecline(ending)) => view! { <ConfirmDecline ending /> }.into_any(),
        Some(News::Refused { problems, blamed }) => view! { <Refused problems blamed /> }.into_any(),
        Some(News::NotSent { cause, can_retry }) => view! { <NotSent cause can_retry /> }.into_any(),
        None => ().into_any(),
    };
    view! { <Keyed key=move || news(round) view=notice /> }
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
    view! {
        <Notice tone=Tone::Warning title=locale.say(Text::DeclineAllQuestion) node_ref=round.landmarks().notice>
            <span>{locale.say(Text::DeclineAllDetail)}</span>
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
fn NotSent(cause: Message, can_retry: bool) -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    view! {
        <Notice tone=Tone::Danger title=locale.say(Text::NotSent) node_ref=round.landmarks().notice>
            <span>{locale.say(cause)}</span>
            <span>{locale.say(Text::AnswersKept)}</span>
            <CopyBox>
                {can_retry.then(|| view! { <Button label=locale.say(Text::Retry) on_press=move || round.retry() /> })}
            </CopyBox>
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
