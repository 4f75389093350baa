//! One browser capability a file, each behind a few small functions that do not throw.
//!
//! What a view calls while it is built also works on a server: see [`prerender`].

pub(crate) mod channel;
pub mod clipboard;
pub(crate) mod css;
pub(crate) mod double_click;
pub(crate) mod download;
pub mod files;
pub(crate) mod focus;
pub(crate) mod intl;
pub mod keys;
pub(crate) mod observe;
pub(crate) mod prerender;
pub(crate) mod scroll;
#[cfg(feature = "extensions")]
pub(crate) mod selection;
pub mod storage;
pub(crate) mod timer;
pub(crate) mod zone;
