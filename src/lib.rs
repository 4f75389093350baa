//! A Leptos component that shows an agent's questions as an accessible form.
//!
//! See [`AskPanel`], and [`Request`] for questions in another agent's format. The model and its validators are
//! in [`askpanel_core`].
//!
//! # Features
//!
//! Turn on the one that your app turns on in Leptos: `csr` (the default), `ssr` or `hydrate`. The other
//! features are parts that all three include, and which askpanel's own small engine does without.

// Some of what the lower floors offer has no user until a feature adds one.
#![cfg_attr(not(feature = "parts"), allow(dead_code, unused_imports))]

mod browser;
#[cfg(feature = "component")]
mod component;
#[cfg(feature = "first-screen")]
mod first_screen;
mod host;
mod locale;
mod panel;
mod state;
mod ui;
mod widgets;

pub use askpanel_core::{Answer, AskSet, Status, Theme};
#[cfg(feature = "component")]
pub use component::{AskPanel, AskPanelProps, Request};

/// What askpanel's own crates share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::browser::{clipboard, files, keys, storage};
    #[cfg(feature = "first-screen")]
    pub use crate::first_screen::write_page;
    pub use crate::host::{Host, Later, Submission};
    pub use crate::locale::{Language, Locale, use_locale};
    pub use crate::panel::{Appearance, FullScreen, Panel, Problems, StatusLine, Surface, can_show};
    pub use crate::state::{Round, RoundOptions};
    pub use crate::ui::{Button, Emphasis, Keyed, Lexers, LongList, TextArea};
}
