//! One module for each subcommand. The doc comments of their arguments are the text of `--help`.

pub mod ask;
pub mod completions;
pub mod convert;
pub mod doctor;
pub mod draw_diagram;
pub mod hook;
pub mod inbox;
pub mod last;
pub mod mcp;
pub mod pair;
pub mod render;
pub mod review;
pub mod serve;
pub mod setup;
pub mod validate;
