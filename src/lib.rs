//! A Leptos component that shows an agent's questions as an accessible form.
//!
//! See [`AskPanel`]. The model and its validators are in [`askpanel_core`].

mod browser;
mod channels;
mod component;
mod locale;
mod owner;
mod page;
mod panel;
mod stage;
mod styles;
mod translations;
mod ui;
mod widgets;

pub use askpanel_core::{Answer, AskSet, Status, Theme};
pub use component::{AskPanel, AskPanelProps};

/// What askpanel's own crates share. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::browser::{clipboard, lexers};
    pub use crate::channels::Channel;
    pub use crate::channels::http::{Endpoint, deliver};
    pub use crate::locale::Language;
    pub use crate::panel::{DraftStore, FullScreen, Setup};
    pub use crate::stage::{Screen, Stage};
}
