//! What the person should know of their draft.

use askpanel_core::internal::Text;
use leptos::prelude::*;

use crate::locale::use_locale;
use crate::state::{DraftStatus, use_round};
use crate::ui::Button;

/// Above the asks, so that it is read before what it explains.
#[component]
pub(super) fn DraftResumed() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let is_cleared = move || round.draft_status() == DraftStatus::Cleared;
    let say = move |if_cleared, otherwise| locale.say(if is_cleared() { if_cleared } else { otherwise });
    // One button for both, which keeps the focus.
    let toggle = move || if is_cleared() { round.undo_start_over() } else { round.start_over() };
    view! {
        <Show when=move || (is_cleared() || round.draft_status() == DraftStatus::Resumed) && !round.phase().is_closed()>
            <div class="ap-draft-status" role="status">
                <span>{move || say(Text::DraftCleared, Text::DraftResumed)}</span>
                <Button label=move || say(Text::Undo, Text::StartOver) on_press=toggle />
            </div>
        </Show>
    }
    .into_any()
}

/// In the footer, which is in view wherever the person is typing.
#[component]
pub(super) fn DraftUnsaved() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let warning = Memo::new(move |_| match round.draft_status() {
        DraftStatus::Unsaved => Some(locale.say(Text::DraftUnsaved)),
        DraftStatus::FilesUnsaved => Some(locale.say(Text::FilesUnsaved)),
        DraftStatus::Nothing | DraftStatus::Resumed | DraftStatus::Cleared => None,
    });
    view! {
        <Show when=move || warning.read().is_some()>
            <div class="ap-draft-status" role="status"><span>{move || warning.get()}</span></div>
        </Show>
    }
    .into_any()
}
