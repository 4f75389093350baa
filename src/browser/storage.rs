//! `localStorage`, which throws in a sandboxed frame and when it is full. Then nothing is kept.

use leptos::prelude::window;
use web_sys::Storage;

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub(crate) fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Stores a value, or with `None` removes it. A value that does not fit removes the older one too.
pub(crate) fn set(key: &str, value: Option<&str>) {
    let Some(storage) = storage() else { return };
    if value.is_none_or(|value| storage.set_item(key, value).is_err()) {
        let _ = storage.remove_item(key);
    }
}

pub(crate) fn keys() -> Vec<String> {
    let Some(storage) = storage() else { return Vec::new() };
    (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
}
