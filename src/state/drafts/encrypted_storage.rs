//! A round's draft in the browser's storage, where no other page can read it.

use std::sync::Arc;

use askpanel_core::draft::DraftCipher;
use askpanel_core::{AskSet, draft};
use askpanel_ui::browser::storage::Area::{self, Local, Session};
use js_sys::Date;
use leptos::prelude::window;

use super::migrations;

pub(super) struct EncryptedStorage {
    pub(super) key: String,
    cipher: DraftCipher,
}

impl EncryptedStorage {
    pub(super) fn new(key: String, scope: &str, set: Arc<AskSet>) -> Self {
        Self { key, cipher: DraftCipher::new(scope, set) }
    }

    pub(super) fn encrypt(&self, text: &str) -> Option<String> {
        let mut nonce = [0; 12];
        window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut nonce)).ok()?;
        Some(self.cipher.encrypt(text, nonce, Date::now()))
    }

    pub(super) fn decrypt(&self, sealed: &str) -> Option<String> {
        self.cipher.decrypt(sealed)
    }

    pub(super) fn get(&self, area: Area) -> Option<String> {
        let stored = area.get(&self.key).filter(|stored| !draft::is_expired(stored, Date::now()))?;
        self.decrypt(&stored).or_else(|| migrations::encrypt_in_place(self, area, stored))
    }

    /// Returns whether it is stored.
    pub(super) fn set(&self, area: Area, draft: &str) -> bool {
        self.encrypt(draft).is_some_and(|sealed| area.set(&self.key, &sealed))
    }

    /// Erases every expired draft, and returns this round's.
    pub(super) fn find(&self) -> Option<String> {
        for (key, _) in local_drafts().iter().filter(|(_, draft)| draft::is_expired(draft, Date::now())) {
            Local.remove(key);
        }
        self.get(Session).or_else(|| self.get(Local))
    }

    pub(super) fn erase(&self) {
        [Local, Session].into_iter().for_each(|area| area.remove(&self.key));
    }

    /// Stores a draft, if need be in place of the oldest others. They stay if that would not help.
    pub(super) fn make_room_for(&self, draft: &str) -> bool {
        let Some(ours) = self.encrypt(draft) else { return false };
        if Local.set(&self.key, &ours) {
            return true;
        }
        let (mut others, mut evicted) = (local_drafts(), Vec::new());
        let age = |(_, other): &(String, String)| draft::saved_at(other).unwrap_or_default() as u64;
        while let Some(oldest) = (0..others.len()).min_by_key(|at| age(&others[*at])) {
            Local.remove(&others[oldest].0);
            evicted.push(others.swap_remove(oldest));
            if Local.set(&self.key, &ours) {
                return true;
            }
        }
        for (key, other) in evicted {
            Local.set(&key, &other);
        }
        false
    }
}

fn local_drafts() -> Vec<(String, String)> {
    let keys = Local.keys().into_iter().filter(|key| key.starts_with(draft::KEY_PREFIX));
    keys.filter_map(|key| Local.get(&key).map(|draft| (key, draft))).collect()
}
