//! Who keeps a round's draft: its server if it has one that does, and else the browser.

use std::rc::Rc;

use askpanel_core::form::{AskId, Form};
use askpanel_core::round::RoundSnapshot;
use leptos::prelude::ArcStoredValue;
use serde_json::Value;

use super::encrypted_storage::EncryptedStorage;
use crate::host::{Host, HostFuture};

/// What the person should know of their draft.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum DraftStatus {
    #[default]
    Nothing,
    /// The form holds what they entered in an earlier round.
    Resumed,
    /// They have thrown that away, and can have it back.
    Cleared,
    /// A reload would lose what they have entered.
    Unsaved,
    /// It would lose their attachments, and nothing else.
    FilesUnsaved,
}

/// What each store works with.
#[derive(Clone)]
pub(crate) struct DraftContext {
    pub(super) storage: Rc<EncryptedStorage>,
    pub(super) form: ArcStoredValue<Form>,
    pub(super) host: Rc<dyn Host>,
}

pub(crate) trait DraftStore {
    /// Enters the draft into the form, and returns the asks that it has filled.
    fn restore(&self) -> Vec<AskId>;

    /// Keeps the entries of these asks, and any that it could not keep before. The error says what is at risk.
    fn save(self: Rc<Self>, changed: &[AskId]) -> HostFuture<Result<(), DraftStatus>>;

    fn erase(&self);

    /// The form is about to be emptied, and that is not to be saved.
    fn stop(&self) {}

    /// Whether it has entries that it must try to save again.
    fn is_behind(&self) -> bool {
        false
    }

    /// The entries of others in a server's news, without those that were overtaken here.
    fn newer_in(&self, _snapshot: &RoundSnapshot) -> Value {
        Value::Null
    }
}
