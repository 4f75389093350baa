//! Reviews of Markdown documents, such as plans.

mod pictures;

use askpanel_core::Report;
use askpanel_dialects::{Dialect, Request};

pub use self::pictures::{Project, with_pictures};

/// Builds the request to review a document, as an AskSet. It has the pictures that the document names in `project`.
pub fn document_request(markdown: &str, project: Option<&Project>) -> Result<Request, Report> {
    let mut request = Request::from_value(markdown.into(), Some(Dialect::Document))?;
    if let Some(project) = project {
        request = with_pictures(request, project);
    }
    Request::from_value(request.set.as_value().clone(), Some(Dialect::AskSet))
}
