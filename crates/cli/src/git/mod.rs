//! A repository: its changes as a review, and staging what that has accepted.

mod changes;
mod left_out;
mod repository;
mod run;
mod source;
mod stage;
mod weight;

pub use changes::Changes;
pub use repository::Repository;
pub use source::source;
