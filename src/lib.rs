//! A Leptos component that shows an agent's questions as an accessible form.
//!
//! See [`AskPanel`], and [`Request`] for questions in another agent's format. The model and its validators are
//! in [`askpanel_core`].
//!
//! askpanel's own engines do without that component. They choose their [`parts`], show a [`panel`], and are its
//! [`host`].
//!
//! # Features
//!
//! Turn on the one that your app turns on in Leptos: `csr` (the default), `ssr` or `hydrate`.

mod component;
pub mod host;
pub mod panel;
pub mod parts;
mod state;
mod widgets;

pub use askpanel_core::{Answer, AskSet, Status, Theme};
pub use component::{AskPanel, AskPanelProps, Request};
