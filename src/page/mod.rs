//! The standalone page: it finds a request, and shows the panel or what is wrong.

mod problems;
mod source;
mod welcome;

use askpanel_core::Report;
use gloo_events::EventListener;
use leptos::prelude::*;
use source::Source;

use crate::channels::http;
use crate::panel::{Look, Round, Setup, Surface, panel};
use crate::ui::{live, watch};

/// `embedded` is the text of the page's request slot.
pub(crate) fn page(embedded: &str, look: Look) -> AnyView {
    if !embedded.trim().is_empty() {
        return opened(source::embedded(embedded), look);
    }
    let visit = RwSignal::new(0);
    StoredValue::new_local(EventListener::new(&window(), "hashchange", move |_| *visit.write() += 1));
    // A new link gets new elements and none of the last round's state.
    watch(
        move || visit.get().to_string(),
        move |_| source::link().map_or_else(|| welcome::welcome(look), |request| opened(request, look)),
    )
}

fn opened(request: Result<Source, Report>, look: Look) -> AnyView {
    match request {
        Ok(request) => round(request, look),
        Err(report) => bad_request(report, look),
    }
}

pub(crate) fn bad_request(report: Report, look: Look) -> AnyView {
    Surface::plain(look, live(|| Some("error")), move || vec![problems::problems(&report, look.locale)])
}

fn round(Source { request, token, endpoint }: Source, look: Look) -> AnyView {
    if let Some(title) = &request.set.meta().title {
        document().set_title(title);
    }
    let channel = endpoint.map(http::channel);
    let draft_scope = Some(token.clone().unwrap_or_default());
    panel(
        Round::new(
            Setup { token, channel, draft_scope, owns_page: true, ..Setup::new(request) },
            look.locale,
        ),
        look,
    )
}
