//! Keeping what was entered until it is delivered.
//!
//! A round knows only [`Drafts`], so a panel without the part for them has none of this code.

mod autosave;
mod browser_store;
mod encrypted_storage;
mod migrations;
mod server_store;
mod store;
mod tabs;

use std::rc::Rc;

use askpanel_core::form::AskId;
use askpanel_core::round::RoundSnapshot;
use serde_json::Value;

pub(crate) use self::autosave::open;
pub(crate) use self::server_store::server_store;
pub(crate) use self::store::{DraftContext, DraftStatus, DraftStore};
use super::Round;
use crate::host::Host;

/// Starts to keep a round's draft under a scope, and enters what is stored into the form.
pub(crate) type OpenDrafts = fn(Round, scope: &str, Rc<dyn Host>) -> Opened;

pub(crate) struct Opened {
    pub(super) drafts: Rc<dyn Drafts>,
    /// The asks that the draft has filled.
    pub(super) restored: Vec<AskId>,
    /// Those that a draft of an earlier release has filled, which are still to be saved.
    pub(super) migrated: Vec<AskId>,
}

/// What a round does with its draft.
pub(super) trait Drafts {
    /// Tells other tabs of edits at once, and saves them soon.
    fn note_edits(&self, changed: &[AskId]);

    /// Saves now.
    fn save(&self);

    /// Enters what was entered on other devices, and returns the asks that changed.
    fn follow(&self, snapshot: &RoundSnapshot) -> Vec<AskId>;

    /// Enters all that the server has, for a round that is asked again.
    fn restore_from(&self, snapshot: &RoundSnapshot);

    /// Keeps the draft for a reload of this tab, and from any other page.
    fn confine_to_tab(&self);

    /// Gives this tab a copy of the draft, which it finds first after a reload.
    fn copy_to_tab(&self);

    /// Whether an attempt from any tab, or from before a reload, has had no definite reply.
    fn has_unconfirmed_attempt(&self) -> bool;

    fn set_unconfirmed(&self, is_unconfirmed: bool);

    fn erase(&self);

    /// `answers` is null where they hold a secret.
    fn tell_tabs_of_delivery(&self, answers: Value);
}
