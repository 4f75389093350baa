//! Prepares the review of a document, and puts the result of any review into few words for an agent.
//!
//! The MCP tools, the hooks and `askpanel review` share this, so that they all report a verdict in the same way.
//! Reviews of changes in a repository are prepared by `askpanel-git`.

mod documents;
mod results;

pub use documents::{document_request, save_version};
pub use results::{comments_as_json, notes_in, remarks_in, summarize};
