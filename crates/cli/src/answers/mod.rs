//! Getting the answers for `ask` and `review`, and what is then printed, saved and returned.

mod collect;
mod exit_status;
pub mod last_reply;
mod reply;

pub use collect::collect_answers;
pub use exit_status::check_approval;
pub use reply::Reply;
