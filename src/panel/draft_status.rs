//! What the person should know of their draft.

use askpanel_core::internal::Text;
use leptos::prelude::*;

use crate::browser::focus;
use crate::locale::use_locale;
use crate::state::{DraftStatus, use_round};
use crate::ui::Button;

/// Above the asks, so that it is read before what it explains.
#[component]
pub(super) fn DraftResumed() -> impl IntoView {
    let (round, locale) = (use_round(), use_locale());
    let start_over = move || {
        round.start_over();
        focus::after_render(round.landmarks().form);
    };
    view! {
        <Show when=move || round.draft_status() == DraftStatus::Resumed>
            <div class="ap-draft-status" role="status">
                <span>{locale.say(Text::DraftResumed)}</span>
                <Button label=locale.say(Text::StartOver) on_press=start_over />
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
        DraftStatus::Nothing | DraftStatus::Resumed => None,
    });
    view! {
        <Show when=move || warning.read().is_some()>
            <div class="ap-draft-status" role="status"><span>{move || warning.get()}</span></div>
        </Show>
    }
    .into_any()
}
