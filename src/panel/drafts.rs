//! The parts that keep a draft, and what they tell the person of it.

use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, When, live_text, use_locale};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::parts::{Addition, PanelSlot, Part};
use crate::state::drafts::{self, DraftStatus};
use crate::state::use_round;

/// Keeps a draft in the browser or with the host, and has tabs follow each other.
pub const DRAFTS: Part = Part {
    css: &[],
    adds: &[
        Addition::Drafts(drafts::open),
        Addition::InPanel(PanelSlot::FooterStart, || DraftUnsaved().into_any()),
    ],
};

/// For a round of askpanel's own server: the server keeps the draft, and can hand the round back to its agent.
/// It needs [`DRAFTS`].
pub const SERVER_ROUNDS: Part = Part {
    css: &[],
    adds: &[
        Addition::ServerStore(drafts::server_store),
        Addition::InPanel(PanelSlot::AboveAsks, || DraftResumed().into_any()),
        Addition::InPanel(PanelSlot::AfterDecline, || ToTerminal().into_any()),
    ],
};

/// Above the asks, so that it is read before what it explains.
#[component]
fn DraftResumed() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let is_cleared = move || round.draft_status() == DraftStatus::Cleared;
    let say = move |if_cleared, otherwise| locale.say(if is_cleared() { if_cleared } else { otherwise });
    // One button for both, which keeps the focus.
    let toggle = move || if is_cleared() { round.undo_start_over() } else { round.start_over() };
    view! {
        <When holds=move || (is_cleared() || round.draft_status() == DraftStatus::Resumed) && !round.phase().is_closed()>
            <div class="ap-draft-status" role="status">
                <span>{live_text(move || say(Text::DraftCleared, Text::DraftResumed))}</span>
                <Button label=move || say(Text::Undo, Text::StartOver) on_press=toggle />
            </div>
        </When>
    }
    .into_any()
}

/// In the footer, which is in view wherever the person is typing.
#[component]
fn DraftUnsaved() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let warning = Memo::new(move |_| match round.draft_status() {
        DraftStatus::Unsaved => Some(locale.say(Text::DraftUnsaved)),
        DraftStatus::FilesUnsaved => Some(locale.say(Text::FilesUnsaved)),
        DraftStatus::Nothing | DraftStatus::Resumed | DraftStatus::Cleared => None,
    });
    view! {
        <When holds=move || warning.read().is_some()>
            <div class="ap-draft-status" role="status"><span>{live_text(move || warning.get())}</span></div>
        </When>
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
            <When holds=move || has_failed.get()>
                <div class="ap-draft-status" role="alert"><span>{locale.say(Text::FailedNetwork)}</span></div>
            </When>
        }
        .into_any()
    })
}
