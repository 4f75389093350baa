//! Reading what JavaScript asks to be shown.

use std::sync::Arc;

use askpanel::panel::StatusLine;
use askpanel::parts::Parts;
use askpanel_core::strings::Text;
use askpanel_core::{Problem, Report};
use askpanel_dialects::{Reader, Request, Tail};
use askpanel_engine::{Content, JsContent, JsHost};
use askpanel_page::{BadRequest, Page};
use leptos::prelude::*;

pub(crate) fn read(content: &JsContent, host: &JsHost, parts: &Arc<Parts>) -> Option<Content> {
    let page = |embedded| {
        let parts = parts.clone();
        Content::View(Box::new(|host| view! { <Page embedded host parts /> }.into_any()), Report::default())
    };
    let reasons = |reasons: Vec<String>| {
        let mut report = Report::default();
        report.errors.extend(reasons.into_iter().map(|reason| Problem::new("", reason)));
        problems(report)
    };
    request(content, host)
        .map(|request| request.map_or_else(problems, Content::Round))
        .or_else(|| content.page().map(page))
        .or_else(|| content.problems().map(reasons))
        .or_else(|| status(&content.status()?))
}

/// `None` if there is no request, or if a streaming one has no whole ask yet.
pub(crate) fn request(content: &JsContent, host: &JsHost) -> Option<Result<Request, Report>> {
    let (text, reader) = (content.request()?, Reader::full());
    if host.options().is_streaming {
        let tail = if content.has_settled() == Some(true) { Tail::Settled } else { Tail::Growing };
        return reader.so_far(&text, content.dialect().unwrap_or_default(), tail).map(Ok);
    }
    Some(content.dialect().and_then(|dialect| reader.for_panel(text.into(), dialect)))
}

fn problems(report: Report) -> Content {
    let shown = report.clone();
    Content::View(Box::new(|_| view! { <BadRequest report=shown /> }.into_any()), report)
}

/// For a `Status` of `www/stage.ts`.
fn status(status: &str) -> Option<Content> {
    let text = match status {
        "loading" => Text::Loading,
        "elsewhere" => Text::Elsewhere,
        "answered" => Text::AlreadyAnswered,
        "cancelled" => Text::Cancelled,
        "over" => Text::RoundOver,
        _ => return None,
    };
    Some(Content::View(Box::new(move |_| view! { <StatusLine text /> }.into_any()), Report::default()))
}
