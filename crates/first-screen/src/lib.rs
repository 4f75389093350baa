//! Writes a request into the built page, with its first screen: the form as HTML, which shows before an engine runs.
//!
//! `www/page/first-screen.ts` keeps what is entered there, and hands it to the engine's panel.

use std::borrow::Cow;
use std::sync::Arc;

use any_spawner::Executor;
use askpanel::panel::{Appearance, Panel, Round, RoundOptions, works_as_html};
use askpanel::parts::{self, Parts};
use askpanel_core::draft;
use askpanel_core::round::{RoundSnapshot, RoundStatus};
use askpanel_dialects::{Channel, Envelope, Request};
use askpanel_ui::browser::prerender::FirstScreen;
use askpanel_ui::{Language, Locale};
use leptos::prelude::*;

/// Stands in the built page where the first screen goes.
const SLOT: &str = "<!--first screen-->";
/// Starts the element with the code that draws diagrams.
const DIAGRAMS: &str = r#"<script id="askpanel-diagrams""#;

/// The built page with an envelope inside, and with the first screen of its request if that can have one.
pub fn write_page(page: &str, envelope: &Envelope, request: &Request) -> String {
    // A chat's host has the theme and the draft, and tells of them only later.
    let is_blank = |snapshot: &RoundSnapshot| {
        snapshot.status == RoundStatus::Open && snapshot.entries.is_null() && snapshot.reopened == 0
    };
    let starts_blank = envelope.channel == Channel::Url && envelope.snapshot.as_ref().is_none_or(is_blank);
    let has_diagram = request.set.as_value().to_string().to_ascii_lowercase().contains("mermaid");
    let page = envelope.embed(&if has_diagram { page.into() } else { without_diagram_code(page) });
    let parts = Parts::new(parts::FIRST_SCREEN);
    match starts_blank && works_as_html(&request.set, &parts) {
        true => page.replacen(SLOT, &html(envelope, request, parts), 1),
        false => page,
    }
}

/// It is a sixth of the one-file page.
fn without_diagram_code(page: &str) -> Cow<'_, str> {
    let parts =
        page.split_once(DIAGRAMS).and_then(|(before, rest)| Some([before, rest.split_once("</script>")?.1]));
    parts.map_or(page.into(), |parts| parts.concat().into())
}

fn html(envelope: &Envelope, request: &Request, parts: Arc<Parts>) -> String {
    // A build of the whole workspace also turns on `csr`, and then effects are spawned. They are never run.
    let _ = Executor::init_futures_executor();
    let scope = envelope.token.as_deref().unwrap_or_default();
    let draft_keys =
        [Some(draft::key(scope, &request.set)), draft::migrations::former_key(scope, &request.set)];
    let draft_keys = Vec::from_iter(draft_keys.into_iter().flatten()).join(" ");
    Owner::new().with(|| {
        provide_context(FirstScreen);
        provide_context(Locale::new(Language::default()));
        provide_context(Appearance::new("", Signal::stored(None)));
        let options = RoundOptions { can_hand_back: envelope.can_hand_back, ..RoundOptions::default() };
        let round = Round::new(request.clone(), options, parts);
        view! { <div id="askpanel-first-screen" hidden data-draft-keys=draft_keys><Panel round /></div> }
            .to_html()
    })
}
