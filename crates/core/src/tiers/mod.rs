//! Choosing a tier, and asking on the two that have no panel.

mod interview;
mod native_form;
mod relay;
mod route;

pub use interview::Interview;
pub(crate) use relay::numbered_questions;
pub use relay::{help_paragraphs, relay_text, suggestion};
pub use route::{AllowedTiers, ClientSupport, Route, route};
