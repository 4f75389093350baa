//! Reads the changes in a git repository as a review, and stages the ones that a person has accepted.
//!
//! It runs the `git` program, with settings that keep a patch the same on every machine. It never changes the work
//! tree. Start with [`Repository::for_paths`].

mod changes;
mod command;
mod repository;
mod work_tree;

pub use changes::{Changes, Scope};
pub use repository::Repository;
pub use work_tree::{attribution, project_around, skipped_path_warning};
