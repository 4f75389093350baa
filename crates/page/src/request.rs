//! Where a page's request comes from, and where each source may send the answers.

use askpanel_core::Report;
use askpanel_core::round::RoundSnapshot;
use askpanel_dialects::{Envelope, Request, read_link};
use askpanel_engine::Engine;
use leptos::prelude::window;
use serde::Serialize;
use web_sys::Url;

#[derive(Clone)]
pub(crate) struct FoundRequest {
    pub(crate) request: Request,
    pub(crate) submit_target: SubmitTarget,
    pub(crate) snapshot: Option<RoundSnapshot>,
    pub(crate) can_hand_back: bool,
}

/// `SubmitTarget` in `www/host.ts`.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SubmitTarget {
    token: Option<String>,
    submit_url: Option<String>,
    with_cookies: bool,
    revision: Option<f64>,
    is_asker: bool,
}

/// Whoever wrote the page chose its submit URL, so any web address will do.
pub(crate) fn embedded(engine: &Engine, text: &str) -> Result<FoundRequest, Report> {
    let envelope = Envelope::read(text)?;
    if envelope.submit_url.as_deref().is_some_and(|url| resolve(url).is_none()) {
        return Err(Report::error("/submitUrl", "expected an http or https URL"));
    }
    open(engine, envelope, true)
}

/// Anyone can write a link, so it must not send answers elsewhere, or act with the person's cookies.
pub(crate) fn link(engine: &Engine) -> Option<Result<FoundRequest, Report>> {
    let location = window().location();
    let envelope = read_link(&location.hash().ok()?).transpose()?;
    Some(envelope.and_then(|envelope| {
        let is_foreign = |url: &str| resolve(url).is_none_or(|url| Ok(url.origin()) != location.origin());
        if envelope.submit_url.as_deref().is_some_and(is_foreign) {
            return Err(Report::error("", "the link's \"submit\" must be on this page's own origin"));
        }
        open(engine, envelope, false)
    }))
}

pub(crate) fn pasted(engine: &Engine, text: &str) -> Result<FoundRequest, Report> {
    open(engine, Envelope { request: text.into(), ..Envelope::default() }, false)
}

fn open(engine: &Engine, envelope: Envelope, with_cookies: bool) -> Result<FoundRequest, Report> {
    let Envelope {
        request,
        dialect,
        token,
        submit_url,
        snapshot,
        is_asker,
        source,
        seen_source,
        can_hand_back,
        ..
    } = envelope;
    let revision = snapshot.as_ref().map(|snapshot| snapshot.revision as f64);
    let submit_target = SubmitTarget { token, submit_url, with_cookies, revision, is_asker };
    Ok(FoundRequest {
        request: engine.reader().for_panel(request, dialect)?.claimed_by(source).asked_by(seen_source),
        submit_target,
        snapshot,
        can_hand_back,
    })
}

fn resolve(url: &str) -> Option<Url> {
    let url = Url::new_with_base(url, &window().location().href().ok()?).ok()?;
    matches!(url.protocol().as_str(), "http:" | "https:").then_some(url)
}
