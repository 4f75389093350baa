//! The lean engine: a second build of the renderer that the npm package tries first.
//!
//! It shows valid AskSets with no diff, no pattern or format, and no steps, and refuses any other
//! request, which then goes to the full engine. What it cannot reach is left out when it is linked.

use crate::dialects::Request;
use crate::kinds::Kind;
use crate::{AskSet, Mode};

/// Not a Cargo feature, as it takes away and so must never be turned on for another user of the crate.
pub const IS_LEAN: bool = cfg!(target_family = "wasm") && option_env!("ASKPANEL_LEAN_ENGINE").is_some();

/// The request, if the lean engine can show it with these options.
pub fn lean_request(text: &str, dialect: Option<&str>, mode: Option<Mode>) -> Option<Request> {
    let set: AskSet = text.parse().ok().filter(|_| dialect.is_none())?;
    let needs_more = |kind: &Kind| match kind {
        Kind::Text(text) => text.pattern.is_some() || text.format.is_some(),
        kind => matches!(kind, Kind::CodeDiff(_)),
    };
    let is_stepped = mode.or(set.meta().mode) == Some(Mode::Steps);
    (!is_stepped && !set.asks().iter().any(|ask| needs_more(&ask.kind))).then(|| set.into())
}
