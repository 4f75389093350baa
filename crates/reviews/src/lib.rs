//! Prepares the review of a document, remembers any review for its next round, and puts its result into few words for an agent.
//!
//! The MCP tools, the hooks and `askpanel review` share this, so that they all report a verdict in the same way.
//! Reviews of changes in a repository are prepared by `askpanel-git`.

mod documents;
mod history;
mod results;

pub use documents::{Project, document_request, with_pictures};
pub use history::{History, Replies};
pub use results::{comments_as_json, notes_in, remarks_in, summarize};
