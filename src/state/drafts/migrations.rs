//! Reading the drafts that earlier releases left in a browser.

use askpanel_core::draft::migrations::{former_key, is_unencrypted, restore_former};
use askpanel_core::form::AskId;
use askpanel_ui::browser::storage::Area;
use leptos::prelude::*;

use super::encrypted_storage::EncryptedStorage;
use crate::host::Host;
use crate::state::round::RoundState;

/// Encrypts a draft that was stored in plain text, and returns it. `None` if this is no such draft.
pub(super) fn encrypt_in_place(storage: &EncryptedStorage, area: Area, stored: String) -> Option<String> {
    is_unencrypted(&stored).then(|| {
        storage.set(area, &stored);
        stored
    })
}

/// Enters a draft that is under the key which an earlier release gave this request, and erases it there.
pub(super) fn move_former_draft(state: &RoundState, scope: &str, host: &dyn Host) -> Vec<AskId> {
    let Some(key) = former_key(scope, &state.request.set) else { return Vec::new() };
    let storage = EncryptedStorage::new(key.clone(), scope, state.request.set.clone());
    let found = storage.find().inspect(|_| storage.erase()).or_else(|| host.load_draft(&key));
    found.map(|found| restore_former(&mut state.form.write_value(), &found)).unwrap_or_default()
}
