//! The built web files that the `askpanel` binary carries: the page, its engines, and the agents' plugins.
//!
//! `cargo xtask web` builds them, and `build.rs` embeds them. A published package has them ready, so that installing it
//! needs no Node. [`page`] writes a request and its first screen into the page.

macro_rules! built {
    ($name:literal) => {
        concat!(env!("OUT_DIR"), "/", $name)
    };
}

mod asset;
pub mod page;

pub use asset::Asset;

/// The script that `askpanel setup opencode` installs.
pub const OPENCODE_PLUGIN: &str = include_str!(built!("served/opencode.js"));
/// The script that `askpanel setup pi` installs.
pub const PI_EXTENSION: &str = include_str!(built!("served/pi.js"));
