//! What JavaScript asks to be shown. `Content` in `www/stage.ts` describes it.

use askpanel::internal::RoundOptions;
use askpanel_core::Report;
use askpanel_core::internal::{Dialect, MAX_REQUEST_BYTES, Request};
#[cfg(feature = "full")]
use askpanel_core::internal::{Tail, Text};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "object")]
    pub type JsContent;
    #[wasm_bindgen(method, getter)]
    fn request(this: &JsContent) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn dialect(this: &JsContent) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = hasSettled)]
    fn has_settled(this: &JsContent) -> Option<bool>;
    #[wasm_bindgen(method, getter)]
    fn page(this: &JsContent) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn problems(this: &JsContent) -> Option<Vec<String>>;
    #[wasm_bindgen(method, getter)]
    fn status(this: &JsContent) -> Option<String>;
}

pub enum Content {
    Round(Request),
    /// What is wrong with a request.
    #[cfg(feature = "full")]
    Problems(Report),
    /// The standalone page, with the text of its request slot.
    #[cfg(feature = "full")]
    Page(String),
    /// One line in place of a form.
    #[cfg(feature = "full")]
    Status(Text),
}

impl Content {
    /// The base engine shows nothing but a request that it can read and has the views for.
    #[cfg(not(feature = "full"))]
    pub fn read(content: &JsContent, options: &RoundOptions) -> Option<Self> {
        let request = read_request(content)?.ok().filter(|_| !options.is_streaming)?;
        askpanel::internal::can_show(&request.set, options).then_some(Self::Round(request))
    }

    /// Nothing for a streaming request that has no whole ask yet.
    #[cfg(feature = "full")]
    pub fn read(content: &JsContent, options: &RoundOptions) -> Option<Self> {
        if options.is_streaming {
            let tail = if content.has_settled() == Some(true) { Tail::Settled } else { Tail::Growing };
            let dialect = content.dialect().as_deref().and_then(Dialect::from_word);
            return Request::so_far(&content.request()?, dialect, tail).map(Self::Round);
        }
        let problems = |reasons: Vec<String>| {
            let mut report = Report::default();
            report.errors.extend(reasons.iter().flat_map(|reason| Report::error("", reason).errors));
            Self::Problems(report)
        };
        read_request(content)
            .map(|request| request.map_or_else(Self::Problems, Self::Round))
            .or_else(|| content.page().map(Self::Page))
            .or_else(|| content.problems().map(problems))
            .or_else(|| status_text(&content.status()?).map(Self::Status))
    }

    pub fn report(&self) -> Report {
        match self {
            Self::Round(request) => Report::of_warnings(request.set.warnings()),
            #[cfg(feature = "full")]
            Self::Problems(report) => report.clone(),
            #[cfg(feature = "full")]
            Self::Page(_) | Self::Status(_) => Report::default(),
        }
    }
}

fn read_request(content: &JsContent) -> Option<Result<Request, Report>> {
    let text = content.request()?;
    reserve_memory(&text);
    let dialect = content.dialect().as_deref().map(Dialect::named).transpose();
    Some(dialect.and_then(|dialect| Request::for_panel(text.into(), dialect)))
}

/// The words for a `Status` of `www/stage.ts`.
#[cfg(feature = "full")]
fn status_text(status: &str) -> Option<Text> {
    Some(match status {
        "loading" => Text::Loading,
        "elsewhere" => Text::Elsewhere,
        "answered" => Text::AlreadyAnswered,
        "cancelled" => Text::Cancelled,
        "over" => Text::RoundOver,
        _ => return None,
    })
}

/// The allocator grows memory a page at a time, which is slow. This makes it grow once.
fn reserve_memory(request: &str) {
    let text = request.len().min(MAX_REQUEST_BYTES);
    // Many small fields take far more room than their text.
    let fields = (text * 12).min(2 << 20);
    drop(std::hint::black_box(Vec::<u8>::with_capacity(text * 3 + fields)));
}
