//! What a panel has as one message among others.

mod folded_summary;

use askpanel_core::strings::Text;
use askpanel_ui::{Button, Emphasis, When, use_locale};
use icondata_lu::LuMaximize2;
use leptos::prelude::*;

use self::folded_summary::FoldedSummary;
use super::surface::Appearance;
use crate::parts::{Addition, PanelSlot, Part};

/// A summary that folds to a line, and a button for a host's offer of the full screen.
pub const CHAT: Part = Part {
    css: &[include_str!("folded_summary.css")],
    adds: &[
        Addition::AroundSummary(|summary| view! { <FoldedSummary>{summary}</FoldedSummary> }.into_any()),
        Addition::InPanel(PanelSlot::AfterProgress, || FullScreenToggle().into_any()),
    ],
};

#[component]
fn FullScreenToggle() -> impl IntoView {
    let (offer, locale) = (expect_context::<Appearance>().full_screen, use_locale());
    let toggle = move || {
        if let Some(offer) = offer.get() {
            (offer.toggle)();
        }
    };
    view! {
        <When holds=move || offer.get().is_some()>
            <Button
                emphasis=Emphasis::IconOnly
                icon=LuMaximize2
                label=locale.say(Text::FullScreen)
                pressed=move || offer.get().is_some_and(|offer| offer.is_on)
                on_press=toggle
            />
        </When>
    }
    .into_any()
}
