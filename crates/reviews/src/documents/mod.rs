//! Reviews of Markdown documents, such as plans.

mod versions;

use askpanel_core::Report;
use askpanel_dialects::{Dialect, Request};
use askpanel_diff::with_line_feeds;

pub use self::versions::save_version;

/// Builds the request to review a document. If another version was saved under `name`, the review shows what
/// has changed since.
pub fn document_request(markdown: &str, name: Option<&str>) -> Result<Request, Report> {
    let mut set = Request::from_value(markdown.into(), Some(Dialect::Document))?.set.as_value().clone();
    if let Some(previous) = name.and_then(versions::last_version).filter(|previous| previous != markdown) {
        set["asks"][0]["spec"]["previous"] = with_line_feeds(&previous).into();
    }
    Request::from_value(set, Some(Dialect::AskSet))
}
