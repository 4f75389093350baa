//! Decline, progress and Submit. It stays in view while the form scrolls.

use askpanel_core::internal::{Form, Text};
use askpanel_core::kinds::Kind;
use icondata_lu::LuMaximize2;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::draft_status::DraftUnsaved;
use super::surface::Appearance;
use crate::locale::use_locale;
use crate::state::{Phase, use_round};
use crate::ui::{Button, Emphasis};

#[component]
pub(super) fn Footer(children: Children) -> impl IntoView {
    let round = use_round();
    view! {
        <div class="ap-footer" part="footer" hidden=move || round.phase().is_closed() node_ref=round.landmarks().footer>
            {cfg!(feature = "drafts").then(DraftUnsaved)}
            // At the far end from Submit, where a slip of the hand does not reach.
            <Decline />
            {cfg!(feature = "served").then(ToTerminal)}
            <Progress />
            {cfg!(feature = "chat").then(FullScreenToggle)}
            <div class="ap-buttons">{children()}</div>
        </div>
    }
    .into_any()
}

#[component]
fn ToTerminal() -> impl IntoView {
    let (round, locale, has_failed) = (use_round(), use_locale(), RwSignal::new(false));
    let on_press = move || spawn_local(async move { _ = has_failed.try_set(!round.hand_back().await) });
    round.can_hand_back().then(|| {
        view! {
            <Button emphasis=Emphasis::Quiet label=locale.say(Text::HandBack) on_press />
            <Show when=move || has_failed.get()>
                <div class="ap-draft-status" role="alert"><span>{locale.say(Text::FailedNetwork)}</span></div>
            </Show>
        }
        .into_any()
    })
}

#[component]
fn Decline() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let is_lone = Memo::new(move |_| {
        let is_one_call = cfg!(feature = "extensions") && round.ask_set().asks()[0].stands_as_proposed();
        (round.ask_count() == 1 || is_one_call) && !round.phase().is_streaming()
    });
    move || {
        view! {
            <Button
                emphasis=Emphasis::Quiet
                action="decline"
                label=locale.say(if is_lone.get() { Text::Decline } else { Text::DeclineAll })
                disabled=move || matches!(round.phase(), Phase::Streaming | Phase::Sending { can_decline: false })
                node_ref=round.landmarks().decline
                on_press=move || round.decline_all()
            />
        }
        .into_any()
    }
}

#[component]
pub(super) fn Submit() -> impl IntoView {
    let round = use_round();
    view! {
        {cfg!(feature = "review").then(SendComments)}
        <Button
            emphasis=Emphasis::Primary
            action="submit"
            label=use_locale().say(Text::Submit)
            disabled=move || matches!(round.phase(), Phase::Streaming | Phase::Sending { .. })
            on_press=move || round.submit()
            attr:part="submit"
        />
    }
    .into_any()
}

/// For a review that is all that is asked, once it has comments and still has undecided hunks.
#[component]
fn SendComments() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let undecided = Memo::new(move |_| {
        let field = (round.ask_count() == 1).then(|| round.field_at(0))?;
        let hunks =
            field.with_ask(|ask| if let Kind::CodeDiff(diff) = &ask.kind { diff.hunks().count() } else { 0 });
        let decided = field.with_entry(|entry| {
            // Rejecting a hunk that was edited would drop the edit unasked.
            let has_open_edit = entry.review.rewritten().any(|hunk| entry.input.verdict(hunk).is_none());
            (entry.has_comments() && !has_open_edit)
                .then(|| entry.input.count(true) + entry.input.count(false))
        })?;
        hunks.checked_sub(decided).filter(|count| *count > 0)
    });
    let label = move || locale.say(Text::SendComments.with("count", undecided.get().unwrap_or(0)));
    view! {
        <Show when=move || undecided.read().is_some()>
            <Button label on_press=move || round.submit_after(Form::reject_undecided) />
        </Show>
    }
    .into_any()
}

#[component]
fn FullScreenToggle() -> impl IntoView {
    let (offer, locale) = (expect_context::<Appearance>().full_screen, use_locale());
    let toggle = move || {
        if let Some(offer) = offer.get() {
            (offer.toggle)();
        }
    };
    view! {
        <Show when=move || offer.get().is_some()>
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuMaximize2
                label=locale.say(Text::FullScreen)
                pressed=move || offer.get().is_some_and(|offer| offer.is_on)
                on_press=toggle
            />
        </Show>
    }
    .into_any()
}

#[component]
fn Progress() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let progress = Memo::new(move |_| {
        round.ask_count();
        round.with_form(Form::progress)
    });
    let (total, done) = (move || progress.get().total, move || progress.get().settled);
    let in_words = move || match round.phase() {
        Phase::Sending { .. } => Some(locale.say(Text::Sending)),
        phase if phase.is_streaming() => Some(locale.say(Text::StillArriving)),
        _ if total() == 1 || round.is_in_steps() => None,
        _ => Some(locale.say(Text::Progress.with("done", done()).with("total", total()))),
    };
    view! {
        <div class="ap-progress">
            <progress
                aria-label=locale.say(Text::Questions)
                hidden=move || total() == 1
                max=total
                value=done
            ></progress>
            <span>{in_words}</span>
        </div>
    }
    .into_any()
}
