//! Decline, progress and Submit. It stays in view while the form scrolls.

use askpanel_core::form::Form;
use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, live, live_text, use_locale};
use leptos::prelude::*;

use super::flow::use_flow;
use crate::parts::PanelSlot;
use crate::state::{Phase, use_round};

#[component]
pub(super) fn Footer(children: Children) -> impl IntoView {
    let round = use_round();
    let has_verdicts = round.sending_controls().is_some() || use_flow().has_verdicts();
    view! {
        <div class="ap-footer-gap"></div>
        <div class="ap-footer" part="footer" hidden=move || round.phase().is_closed() node_ref=round.landmarks().footer>
            {round.slot(PanelSlot::FooterStart)}
            // At the far end from Submit, where a slip of the hand does not reach.
            {(!has_verdicts).then(Decline)}
            {round.slot(PanelSlot::AfterDecline)}
            <Progress />
            {round.slot(PanelSlot::AfterProgress)}
            <div class="ap-buttons">{children()}</div>
        </div>
    }
    .into_any()
}

#[component]
fn Decline() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let is_lone = Memo::new(move |_| {
        (round.ask_count() == 1 || round.ask_set().calls().len() == 1) && !round.phase().is_streaming()
    });
    live(move || {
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
    })
}

#[component]
pub(super) fn Submit() -> impl IntoView {
    let round = use_round();
    view! {
        {round.slot(PanelSlot::BeforeSubmit)}
        <Button
            emphasis=Emphasis::Primary
            action="submit"
            ignores_double_click=true
            label=use_locale().say(Text::Submit)
            disabled=move || matches!(round.phase(), Phase::Streaming | Phase::Sending { .. })
            on_press=move || round.submit()
            attr:part="submit"
        />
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
    let has_verdicts = use_flow().has_verdicts();
    let (total, done) =
        (move || if has_verdicts { 1 } else { progress.get().total }, move || progress.get().settled);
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
            <span>{live_text(in_words)}</span>
        </div>
    }
    .into_any()
}
