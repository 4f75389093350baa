//! Who asks.

use askpanel_core::strings::Text;
use askpanel_ui::RequestText;
use leptos::prelude::*;

use crate::parts::{Addition, PanelSlot, Part};
use crate::state::use_round;

/// A line above the title that says which agent asks, and from which project.
pub const ASKER: Part = Part {
    css: &[include_str!("asker.css")],
    adds: &[Addition::InPanel(PanelSlot::AboveTitle, || Asker().into_any())],
};

/// Anyone can write a source into a request, so that one is given as a claim.
#[component]
fn Asker() -> impl IntoView {
    let round = use_round();
    let set = round.ask_set();
    let seen = set.seen_source().map(|source| source.line());
    let claimed = set.meta().source.as_ref().map(|source| Text::SourceClaimed.with("source", source.line()));
    (seen.is_some() || claimed.is_some()).then(|| {
        view! {
            <p class="ap-asker">
                <RequestText text=seen />
                <RequestText class="ap-claimed" text=claimed.map(|claimed| round.locale().say(claimed)) />
            </p>
        }
    })
}
