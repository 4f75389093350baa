//! What the engines have that a chat uses: reading a request that may still be streaming, a line in place of a
//! form, and exports for JavaScript that go beyond a [`Handle`](askpanel_engine::Handle).
//!
//! An engine has those exports by depending on this crate.

mod exports;

use askpanel::panel::StatusLine;
use askpanel_core::Report;
use askpanel_core::strings::Text;
use askpanel_dialects::{Request, Tail};
use askpanel_engine::{Content, Engine, JsContent, JsHost};
use leptos::prelude::*;

/// Reads the request with an engine's own dialects and types.
///
/// `None` if there is no request, if a streaming one has no whole ask yet, or if the engine cannot show it.
pub fn read_request(engine: &Engine, content: &JsContent, host: &JsHost) -> Option<Result<Request, Report>> {
    let (text, options) = (content.request()?, host.options());
    let reader = engine.reader();
    let request = if options.is_streaming {
        let tail = if content.has_settled() == Some(true) { Tail::Settled } else { Tail::Growing };
        Ok(reader.so_far(&text, content.dialect().unwrap_or_default(), tail)?)
    } else {
        content.dialect().and_then(|dialect| reader.for_panel(text.into(), dialect))
    };
    let lacks_parts = request.as_ref().is_ok_and(|request| !engine.parts.can_show(&request.set, &options));
    (!lacks_parts).then_some(request)
}

/// The line for a `Status` of `www/stage.ts`, if the content is one.
pub fn status_line(content: &JsContent) -> Option<Content> {
    let text = match content.status()?.as_str() {
        "loading" => Text::Loading,
        "elsewhere" => Text::Elsewhere,
        "answered" => Text::AlreadyAnswered,
        "cancelled" => Text::Cancelled,
        "over" => Text::RoundOver,
        "cut-off" => Text::CutOff,
        _ => return None,
    };
    Some(Content::View(Box::new(move |_| view! { <StatusLine text /> }.into_any()), Report::default()))
}
