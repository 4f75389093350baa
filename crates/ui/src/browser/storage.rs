//! Web storage, which throws in a sandboxed frame and when it is full. Then nothing is kept.

use leptos::prelude::window;
use web_sys::Storage;

/// One of the browser's two stores.
#[derive(Clone, Copy)]
pub enum Area {
    /// Shared by the tabs of an origin, and kept when they close.
    Local,
    /// One tab's, which outlasts a reload.
    Session,
}

impl Area {
    fn open(self) -> Option<Storage> {
        match self {
            Self::Local => window().local_storage().ok()?,
            Self::Session => window().session_storage().ok()?,
        }
    }

    /// Whether the page may use it at all.
    pub fn is_available(self) -> bool {
        self.open().is_some()
    }

    /// The value under a key.
    pub fn get(self, key: &str) -> Option<String> {
        self.open()?.get_item(key).ok()?
    }

    /// Stores a value, and returns whether it did. One that does not fit removes the older one.
    pub fn set(self, key: &str, value: &str) -> bool {
        let is_stored = self.open().is_some_and(|storage| storage.set_item(key, value).is_ok());
        if !is_stored {
            self.remove(key);
        }
        is_stored
    }

    /// Removes the value under a key.
    pub fn remove(self, key: &str) {
        let _ = self.open().map(|storage| storage.remove_item(key));
    }

    /// All of its keys, those of other programs too.
    pub fn keys(self) -> Vec<String> {
        let Some(storage) = self.open() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}
