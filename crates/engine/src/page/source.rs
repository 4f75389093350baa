//! Where a page's request comes from, and where each source may send the answers.

use askpanel_core::Report;
use askpanel_core::internal::{Envelope, Request, Standing, read_link};
use leptos::prelude::window;
use serde::Serialize;
use web_sys::Url;

#[derive(Clone)]
pub struct Source {
    pub(super) request: Request,
    pub(super) way_back: WayBack,
    pub(super) standing: Option<Standing>,
    pub(super) can_hand_back: bool,
}

/// `WayBack` in `www/host.ts`.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct WayBack {
    token: Option<String>,
    submit_url: Option<String>,
    with_cookies: bool,
    revision: Option<f64>,
    is_asker: bool,
}

/// Whoever wrote the page chose its submit URL, so any web address will do.
pub(super) fn embedded(text: &str) -> Result<Source, Report> {
    let envelope = Envelope::read(text)?;
    if envelope.submit_url.as_deref().is_some_and(|url| resolve(url).is_none()) {
        return Err(Report::error("/submitUrl", "expected an http or https URL"));
    }
    open(envelope, true)
}

/// Anyone can write a link, so it must not send answers elsewhere, or act with the person's cookies.
pub(super) fn link() -> Option<Result<Source, Report>> {
    let location = window().location();
    let envelope = read_link(&location.hash().ok()?).transpose()?;
    Some(envelope.and_then(|envelope| {
        let is_foreign = |url: &str| resolve(url).is_none_or(|url| Ok(url.origin()) != location.origin());
        if envelope.submit_url.as_deref().is_some_and(is_foreign) {
            return Err(Report::error("", "the link's \"submit\" must be on this page's own origin"));
        }
        open(envelope, false)
    }))
}

pub(super) fn pasted(text: &str) -> Result<Source, Report> {
    open(Envelope { request: text.into(), ..Envelope::default() }, false)
}

fn open(envelope: Envelope, with_cookies: bool) -> Result<Source, Report> {
    let Envelope {
        request,
        dialect,
        token,
        submit_url,
        standing,
        is_asker,
        source,
        seen_source,
        can_hand_back,
        ..
    } = envelope;
    let revision = standing.as_ref().map(|standing| standing.revision as f64);
    let way_back = WayBack { token, submit_url, with_cookies, revision, is_asker };
    Ok(Source {
        request: Request::for_panel(request, dialect)?.claimed_by(source).asked_by(seen_source),
        way_back,
        standing,
        can_hand_back,
    })
}

fn resolve(url: &str) -> Option<Url> {
    let url = Url::new_with_base(url, &window().location().href().ok()?).ok()?;
    matches!(url.protocol().as_str(), "http:" | "https:").then_some(url)
}
