//! The renderer's exports to JavaScript. `www/` is their only caller, and none of them is public.
//!
//! [`mount::mount`] is the one way to show something.

#[cfg(feature = "full")]
mod checks;
mod content;
mod host;
mod lexers;
mod mount;
#[cfg(feature = "full")]
mod page;
mod to_js;
