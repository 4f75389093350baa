//! The lean engine: a second build of the renderer that the npm package tries first.
//!
//! It shows valid AskSets with no diff, no pattern or format, and no steps, and refuses any other
//! request, which then goes to the full engine. What it cannot reach is left out when it is linked.

use crate::kinds::Kind;
use crate::{AskSet, Mode};

/// Not a Cargo feature, as it takes away and so must never be turned on for another user of the crate.
pub const IS_LEAN: bool = cfg!(target_family = "wasm") && option_env!("ASKPANEL_LEAN_ENGINE").is_some();

/// The set in a text, if the lean engine can show it.
pub fn lean_set(text: &str) -> Option<AskSet> {
    let set: AskSet = text.parse().ok()?;
    let needs_more = |kind: &Kind| match kind {
        Kind::Text(text) => text.pattern.is_some() || text.format.is_some(),
        kind => matches!(kind, Kind::CodeDiff(_)),
    };
    (set.meta().mode != Some(Mode::Steps) && !set.asks().iter().any(|ask| needs_more(&ask.kind)))
        .then_some(set)
}
