//! What a summary has in a chat: a fold, and a word if the assistant has not been told.

use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, Notice, Tone, When, use_locale};
use icondata_lu::LuChevronDown;
use leptos::prelude::*;

use crate::panel::Appearance;
use crate::panel::copy_box::CopyBox;
use crate::state::{Phase, use_round};

/// Its children are the notice and the list of a summary.
#[component]
pub(super) fn FoldedSummary(children: Children) -> impl IntoView {
    let (round, locale, appearance) = (use_round(), use_locale(), expect_context::<Appearance>());
    let can_fold = move || round.is_in_chat() || round.is_quick() || appearance.is_in_transcript.get();
    let (is_open, is_untold) = (RwSignal::new(false), move || appearance.resend_message.read().is_some());
    let is_just_sent = round.is_in_chat() && round.phase_untracked() == Phase::Sent;
    view! {
        <div class="ap-folded-summary" data-folded=move || can_fold() && !is_open.get()>
            {children()}
            // Some chats only put the message into their box.
            <When holds=move || is_just_sent && !is_untold()>
                <span class="ap-enter-sends">{locale.say(Text::EnterSends)}</span>
            </When>
            <When holds=can_fold>
                <Button
                    emphasis=Emphasis::IconOnly
                    action="details"
                    icon=LuChevronDown
                    label=locale.say(Text::Details)
                    expanded=is_open
                    on_press=move || is_open.set(!is_open.get())
                />
            </When>
        </div>
        <When holds=is_untold><Untold /></When>
    }
}

#[component]
fn Untold() -> impl IntoView {
    let (locale, resend_message) = (use_locale(), expect_context::<Appearance>().resend_message);
    let retry = move || resend_message.get().iter().for_each(|resend_message| resend_message());
    view! {
        <Notice tone=Tone::Warning title=locale.say(Text::Untold)>
            <span>{locale.say(Text::UntoldDetail)}</span>
            <CopyBox><Button label=locale.say(Text::Retry) on_press=retry /></CopyBox>
        </Notice>
    }
}
