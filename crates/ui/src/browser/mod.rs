//! One browser capability a file, each behind a few small functions that do not throw.
//!
//! What a view calls while it is built also works on a server: see [`prerender`].

pub mod channel;
pub mod clipboard;
pub mod css;
pub mod double_click;
pub mod download;
pub mod files;
pub mod focus;
pub mod intl;
pub mod keys;
pub mod observe;
pub mod prerender;
pub mod scroll;
pub mod selection;
pub mod storage;
pub mod timer;
pub mod zone;
