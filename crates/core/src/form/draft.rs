//! What was entered, as text to store until it is delivered.
//!
//! Format 1 is `{v: 1, savedAt, entries: {<ask id>: {<kind of input>, mark?, note?, freeText?, remarks?}}}`.
//! `remarks` is a list of `[hunk, text]`. Positions can stand for ids because the key pins the request.

use serde_json::{Map, Value};

use super::stored::{read_edits, write_entry};
use super::{AskId, Form};
use crate::{AskSet, json};

/// Every draft's key starts with this.
pub const KEY_PREFIX: &str = "askpanel:draft:";

const FORMAT_VERSION: u8 = 1;
const LIFETIME_MS: f64 = 7.0 * 24.0 * 60.0 * 60.0 * 1000.0;

/// The key for a round. `scope` is its token, which is hashed so that storage does not reveal it.
pub fn key(scope: &str, set: &AskSet) -> String {
    format!("{KEY_PREFIX}{:016x}:{:016x}", fnv1a(scope), fnv1a(&set.as_value().to_string()))
}

/// Part of the stored format, so it cannot be the standard hasher, which may change.
fn fnv1a(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The draft of a form, without its secrets. `None` if there is nothing to keep.
pub fn write(form: &Form, now_ms: f64) -> Option<String> {
    let mut entries = Map::new();
    for (ask, entry) in form.entries() {
        let stored = write_entry(entry, ask.kind.is_secret());
        if !stored.is_null() {
            entries.insert(ask.id.clone(), stored);
        }
    }
    wrap(entries, now_ms)
}

/// The drafts of one round that a tab knows of. `None` is no draft.
#[derive(Clone, Copy, Debug)]
pub struct Versions<'a> {
    /// What this tab last read or wrote.
    pub base: Option<&'a str>,
    /// What this tab has now.
    pub ours: Option<&'a str>,
    /// What the storage has now.
    pub stored: Option<&'a str>,
}

/// Our draft, with what another tab has changed since the base.
pub fn merge(Versions { base, ours, stored }: Versions, now_ms: f64) -> Option<String> {
    let entries =
        |draft: Option<&str>| draft.and_then(read).and_then(|draft| draft["entries"].as_object().cloned());
    let [base, mut ours, stored] = [base, ours, stored].map(|draft| entries(draft).unwrap_or_default());
    for (id, entry) in stored {
        if ours.get(&id) == base.get(&id) {
            ours.insert(id, entry);
        }
    }
    wrap(ours, now_ms)
}

fn wrap(entries: Map<String, Value>, now_ms: f64) -> Option<String> {
    if entries.is_empty() {
        return None;
    }
    let mut draft = Value::Null;
    draft["v"] = FORMAT_VERSION.into();
    draft["savedAt"] = (now_ms as u64).into();
    draft["entries"] = entries.into();
    Some(draft.to_string())
}

fn read(draft: &str) -> Option<Value> {
    json::parse(draft).ok().filter(|draft| draft["v"] == FORMAT_VERSION)
}

/// Whether a stored draft is over a week old, or is no draft.
pub fn is_expired(draft: &str, now_ms: f64) -> bool {
    let saved_at = json::parse(draft).ok().and_then(|draft| draft["savedAt"].as_f64());
    saved_at.is_none_or(|saved_at| now_ms - saved_at > LIFETIME_MS)
}

/// Enters a draft into a new form, and returns the asks that changed. What does not suit its ask is passed over.
pub fn restore(form: &mut Form, draft: &str) -> Vec<AskId> {
    let Some(draft) = read(draft) else { return Vec::new() };
    let (capabilities, decimal_mark) = (form.set.capabilities, form.decimal_mark);
    form.update_each(|ask, entry| {
        let stored = &draft["entries"][&ask.id];
        stored["freeText"].as_str().unwrap_or_default().clone_into(&mut entry.free_text);
        for edit in read_edits(stored) {
            entry.apply(ask, edit, capabilities, decimal_mark);
        }
    })
}
