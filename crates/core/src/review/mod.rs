//! What a person says and changes while reviewing a diff or a document.

mod cautions;
pub(crate) mod comment;
pub(crate) mod document;
mod notes;
pub(crate) mod thread;

pub use cautions::cautions_in;
pub use comment::{Anchor, Comments, SIDES};
pub use document::DocumentReview;
pub(crate) use notes::DiffReview;
pub use notes::ReviewNotes;
pub use thread::Thread;
