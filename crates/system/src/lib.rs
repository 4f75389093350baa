//! How askpanel's commands use the operating system: standard streams, files and signals.
//!
//! The command's crates go through this one, so that these rules hold in all of them: printed text cannot become a
//! terminal escape, input has a size limit, and stored files are private and written atomically.
//! [`Failure`] is the error that ends a command.

mod disk;
mod process;
mod stdio;

pub use disk::{files, folder_cache, state_folder};
pub use process::failure::Failure;
pub use process::signals;
pub use stdio::{input, output};
