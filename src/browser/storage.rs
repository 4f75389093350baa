//! Web storage, which throws in a sandboxed frame and when it is full. Then nothing is kept.

use leptos::prelude::window;
use web_sys::Storage;

#[derive(Clone, Copy)]
pub(crate) enum Area {
    Local,
    Session,
}

impl Area {
    fn open(self) -> Option<Storage> {
        match self {
            Self::Local => window().local_storage().ok()?,
            Self::Session => window().session_storage().ok()?,
        }
    }

    pub(crate) fn get(self, key: &str) -> Option<String> {
        self.open()?.get_item(key).ok()?
    }

    /// Stores a value, or with `None` removes it. A value that does not fit removes the older one too.
    pub(crate) fn set(self, key: &str, value: Option<&str>) {
        let Some(storage) = self.open() else { return };
        if value.is_none_or(|value| storage.set_item(key, value).is_err()) {
            let _ = storage.remove_item(key);
        }
    }

    pub(crate) fn keys(self) -> Vec<String> {
        let Some(storage) = self.open() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}
