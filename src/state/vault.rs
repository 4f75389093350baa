//! A round's draft in the browser's storage, where no other page can read it.

use askpanel_core::internal::{Seal, draft};
use js_sys::Date;
use leptos::prelude::window;

use crate::browser::storage::Area::{self, Local, Session};

pub(super) struct Vault {
    pub(super) key: String,
    seal: Seal,
}

impl Vault {
    pub(super) fn new(key: String, seal: Seal) -> Self {
        Self { key, seal }
    }

    pub(super) fn seal(&self, text: &str) -> Option<String> {
        let mut nonce = [0; 12];
        window().crypto().and_then(|crypto| crypto.get_random_values_with_u8_array(&mut nonce)).ok()?;
        Some(self.seal.close(text, nonce, Date::now()))
    }

    pub(super) fn open(&self, sealed: &str) -> Option<String> {
        self.seal.open(sealed)
    }

    /// A draft of format 1 is in plain text, and is sealed when it is first read.
    pub(super) fn get(&self, area: Area) -> Option<String> {
        let stored = area.get(&self.key).filter(|stored| !draft::is_expired(stored, Date::now()))?;
        self.open(&stored).or_else(|| {
            self.set(area, draft::is_plain(&stored).then_some(&stored)?);
            Some(stored)
        })
    }

    /// Returns whether it is stored.
    pub(super) fn set(&self, area: Area, draft: &str) -> bool {
        self.seal(draft).is_some_and(|sealed| area.set(&self.key, &sealed))
    }

    /// Erases every expired draft, and returns this round's.
    pub(super) fn find(&self) -> Option<String> {
        for (key, _) in local_drafts().iter().filter(|(_, draft)| draft::is_expired(draft, Date::now())) {
            Local.remove(key);
        }
        self.get(Session).or_else(|| self.get(Local))
    }

    /// The same for a draft that moves to another key.
    pub(super) fn take(&self) -> Option<String> {
        self.find().inspect(|_| self.erase())
    }

    pub(super) fn erase(&self) {
        [Local, Session].into_iter().for_each(|area| area.remove(&self.key));
    }

    /// Stores a draft, if need be in place of the oldest others. They stay if that would not help.
    pub(super) fn make_room_for(&self, draft: &str) -> bool {
        let Some(ours) = self.seal(draft) else { return false };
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
