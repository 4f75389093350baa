//! The page that the binary carries.

use askpanel_core::internal::Envelope;

pub const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/panel.html"));

/// Admits the page's own script and style, and a submit to its own origin.
pub const POLICY: &str = include_str!(concat!(env!("OUT_DIR"), "/panel.csp"));

pub fn render(envelope: &Envelope) -> String {
    envelope.embed(PAGE)
}
