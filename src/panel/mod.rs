//! The frame around the widgets: a form while it is open, and a summary once it is finished.

pub(crate) mod ask;
pub(crate) mod asker;
pub(crate) mod branching;
pub(crate) mod calls;
pub(crate) mod chat;
mod copy_box;
pub(crate) mod drafts;
mod flow;
mod footer;
mod form;
mod keys;
mod list;
mod messages;
mod notices;
mod outcome;
pub(crate) mod permission;
pub(crate) mod quick;
pub(crate) mod steps;
mod subject;
mod suggestions;
mod summary;
mod surface;

use std::sync::Arc;

use askpanel_core::review::cautions_in;
use askpanel_core::{Ask, AskSet, Mode};
use askpanel_ui::{RequestText, When, css};
use leptos::prelude::*;
pub use messages::{Problems, StatusLine};
pub use surface::{Appearance, FullScreen, Surface};

pub(crate) use self::flow::Flow;
use self::form::OpenForm;
use self::summary::Summary;
use crate::parts::{PanelSlot, Parts};
use crate::state::use_round;
pub use crate::state::{Round, RoundOptions};

/// The styles that every panel has, whatever its parts.
pub(crate) const FRAME_CSS: &[&str] = &[
    include_str!("ask/ask.css"),
    css::BASE,
    css::BUTTON,
    css::TEXT_BOX,
    css::NOTICE,
    include_str!("panel.css"),
    include_str!("summary.css"),
];

/// Shows a round. It needs a `Locale`, an [`Appearance`] and `Lexers` in context.
#[component]
pub fn Panel(
    /// What is asked, and what has been entered.
    round: Round,
) -> impl IntoView {
    provide_context(round);
    provide_context(flow(round));
    view! {
        <Surface
            meta=round.ask_set().meta().clone()
            state=move || Some(round.phase().state())
            is_quick=round.is_quick()
            node_ref=round.landmarks().root
        >
            <Content />
        </Surface>
    }
}

/// Whether a set is one list of fields that look and work the same without an engine.
pub fn works_as_html(set: &AskSet, parts: &Parts) -> bool {
    let is_plain = |ask: &Ask| {
        let has_details = ask.meta.details.is_some() || ask.meta.link.is_some() || ask.unchecked().is_some();
        let is_decorated = has_details || ask.is_conditional() || ask.meta.accent.is_some();
        let has_widget = parts.find_widget(&ask.kind).is_some_and(|widget| widget.works_as_html());
        let has_cautions = ask.help.as_deref().and_then(cautions_in).is_some();
        has_widget && !is_decorated && !has_cautions && ask.proposed().is_none()
    };
    let meta = set.meta();
    meta.mode.unwrap_or_default() == Mode::All
        && !meta.markdown
        && meta.accent.is_none()
        && set.calls().is_empty()
        && set.asks().iter().all(is_plain)
}

fn flow(round: Round) -> Arc<dyn Flow> {
    let own = round.parts().flows_for(round.mode()).find_map(|make| make(round));
    own.unwrap_or_else(|| Arc::new(list::ListFlow(round)))
}

#[component]
fn Content() -> impl IntoView {
    let round = use_round();
    round.follow_locale();
    view! {
        <When holds=move || round.phase().is_finished() fallback=|| view! { <OpenForm><Title /></OpenForm> }>
            <Title />
            <Summary />
        </When>
    }
    .into_any()
}

#[component]
fn Title() -> impl IntoView {
    let round = use_round();
    view! {
        {round.slot(PanelSlot::AboveTitle)}
        {round.ask_set().meta().title.clone().map(|title| view! { <h2 class="ap-title" part="title" dir="auto">{title}</h2> })}
        <RequestText class="ap-introduction" text=round.ask_set().meta().description.clone() />
    }
    .into_any()
}
