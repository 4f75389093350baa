//! The frame around the widgets: a form while it is open, and a summary once it is finished.

mod ask;
mod branching;
mod copy_box;
mod draft_status;
mod flow;
mod footer;
mod form;
mod keys;
mod list;
mod messages;
mod notices;
mod outcome;
#[cfg(feature = "chat")]
mod quick;
#[cfg(feature = "chat")]
mod receipt;
#[cfg(feature = "steps")]
mod steps;
mod suggestions;
mod summary;
mod surface;

use std::sync::Arc;

use askpanel_core::internal::Text;
use askpanel_core::kinds::{Kind, SelectOption};
use askpanel_core::{Ask, AskSet, Mode};
use leptos::prelude::*;
pub use messages::{Problems, StatusLine};
pub use surface::{Appearance, FullScreen, Surface};

use self::flow::Flow;
use self::form::OpenForm;
use self::summary::Summary;
use crate::state::{Round, RoundOptions, use_round};
use crate::ui::RequestText;
use crate::widgets::has_widget;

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

/// Whether the features of this build cover a round.
pub fn can_show(set: &AskSet, options: &RoundOptions) -> bool {
    let mode = options.mode_for(set);
    let has_flow =
        (cfg!(feature = "steps") || mode != Mode::Steps) && (cfg!(feature = "chat") || mode != Mode::Quick);
    let has_meta = cfg!(feature = "extensions") || (!set.meta().markdown && set.meta().source.is_none());
    let has_drafts = cfg!(feature = "drafts") || options.draft_scope.is_none();
    let has_views =
        |ask: &Ask| has_widget(&ask.kind) && (cfg!(feature = "extensions") || !has_extensions(ask));
    has_flow && has_meta && has_drafts && set.asks().iter().all(has_views)
}

/// Whether a set is one list of fields that look and work the same without an engine.
#[cfg(feature = "first-screen")]
pub(crate) fn works_as_html(set: &AskSet) -> bool {
    let is_plain = |ask: &Ask| {
        let is_decorated = has_extensions(ask) || ask.is_conditional() || ask.meta.accent.is_some();
        crate::widgets::widget_of(&ask.kind).works_as_html() && !is_decorated && ask.proposed().is_none()
    };
    let meta = set.meta();
    meta.mode.unwrap_or_default() == Mode::All
        && !meta.markdown
        && meta.accent.is_none()
        && set.asks().iter().all(is_plain)
}

fn has_extensions(ask: &Ask) -> bool {
    let is_extended =
        |option: &SelectOption| option.free_text || option.preview.is_some() || option.image.is_some();
    ask.meta.details.is_some()
        || ask.unchecked().is_some()
        || ask.meta.link.is_some()
        || matches!(&ask.kind, Kind::Text(text) if text.initial.is_some() || text.is_code())
        || matches!(&ask.kind, Kind::Select(select) if select.options.iter().any(is_extended))
}

fn flow(round: Round) -> Arc<dyn Flow> {
    #[cfg(feature = "steps")]
    if round.is_in_steps() {
        return Arc::new(steps::Steps::new(round));
    }
    #[cfg(feature = "chat")]
    if round.sends_on_click() {
        return Arc::new(quick::QuickFlow(round.field_at(0)));
    }
    Arc::new(list::ListFlow(round))
}

#[component]
fn Content() -> impl IntoView {
    let round = use_round();
    round.follow_locale();
    view! {
        <Show when=move || round.phase().is_finished() fallback=|| view! { <OpenForm><Title /></OpenForm> }>
            <Title />
            <Summary />
        </Show>
    }
    .into_any()
}

/// Anyone can write a source into a request, so that one is given as hearsay.
#[component]
fn Asker() -> impl IntoView {
    let round = use_round();
    let set = round.ask_set();
    let claimed = set.meta().source.as_ref().map(|source| Text::SourceClaimed.with("source", source.line()));
    view! {
        <p class="ap-asker">
            <RequestText text=set.seen_source().map(|source| source.line()) />
            <RequestText class="ap-claimed" text=claimed.map(|claimed| round.locale().say(claimed)) />
        </p>
    }
    .into_any()
}

#[component]
fn Title() -> impl IntoView {
    let set = use_round().ask_set();
    let meta = set.meta().clone();
    let has_source = cfg!(feature = "extensions") && (meta.source.is_some() || set.seen_source().is_some());
    view! {
        {has_source.then(Asker)}
        {meta.title.map(|title| view! { <h2 class="ap-title" part="title" dir="auto">{title}</h2> })}
    }
    .into_any()
}
