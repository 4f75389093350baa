//! The commands that read a request from a file or from stdin.

mod ask;
mod browser;
mod completions;
mod empty_input;
mod exit_codes;
mod last;
mod render;
mod validate;
