//! What a person said in a review, in the forms that agents and commands pass on.

mod comments;
mod summary;

pub use comments::{comments_as_json, notes_in, remarks_in};
pub use summary::summarize;
