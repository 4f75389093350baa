//! What was entered, as text to store until it is delivered.
//!
//! Format 1 is `{v: 1, savedAt, entries: {<ask id>: {<kind of input>, mark?, note?, freeText?, remarks?}}}`.
//! `remarks` is a list of `[hunk, text]`, and a review may also have `comments`, `rewrites` and `undo`.
//! A list has `rows`, each with the entries of its own asks.
//! Positions can stand for ids because the key pins the request.
//!
//! A browser's storage holds it [encrypted](DraftCipher).

mod cipher;
pub mod migrations;

use serde_json::{Map, Value};

pub use self::cipher::DraftCipher;
use crate::form::stored_entry::{read_edits, write_entry};
use crate::form::{AskId, Entry, Form};
use crate::kinds::Kind;
use crate::{AskSet, json};

/// Every draft's key starts with this.
pub const KEY_PREFIX: &str = "askpanel:draft:";

const FORMAT_VERSION: u8 = 1;
const LIFETIME_MS: f64 = 7.0 * 24.0 * 60.0 * 60.0 * 1000.0;

/// The key for a round. `scope` is its token, which is hashed so that storage does not reveal it.
pub fn key(scope: &str, set: &AskSet) -> String {
    format!("{KEY_PREFIX}{:016x}:{:016x}", fnv1a(scope), fnv1a(&identity(set)))
}

fn identity(set: &AskSet) -> String {
    set.draft_identity.as_ref().unwrap_or(set.as_value()).to_string()
}

/// The key of a mark beside a draft, which is there while an attempt to deliver it may have arrived.
pub fn unconfirmed_key(key: &str) -> String {
    format!("{key}:sent")
}

/// That mark. It expires as a draft does.
pub fn unconfirmed_mark(now_ms: f64) -> String {
    format!(r#"{{"v":{FORMAT_VERSION},"savedAt":{}}}"#, now_ms as u64)
}

/// Part of the stored format, so it cannot be the standard hasher, which may change.
fn fnv1a(text: &str) -> u64 {
    text.bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// The draft of a form, without its secrets. `None` if there is nothing to keep.
pub fn write(form: &Form, now_ms: f64) -> Option<String> {
    update(None, form, &[], now_ms)
}

/// A stored draft with the form's entries for the `changed` asks. The rest may be another tab's, and stay.
pub fn update(stored: Option<&str>, form: &Form, changed: &[AskId], now_ms: f64) -> Option<String> {
    let (stored, changed) = (stored.and_then(read), self::entries(form, changed));
    let mut entries = Map::new();
    for (ask, entry) in form.entries() {
        let kept = match &stored {
            Some(stored) => changed.get(&ask.id).unwrap_or(&stored["entries"][&ask.id]).clone(),
            None => write_entry(ask, entry),
        };
        if !kept.is_null() {
            entries.insert(ask.id.clone(), kept);
        }
    }
    wrap(entries, now_ms)
}

/// The entries of some asks by id, for another tab to [`follow`]. An empty one is null.
pub fn entries(form: &Form, ids: &[AskId]) -> Value {
    let mut entries = Value::Null;
    for (ask, entry) in ids.iter().filter_map(|id| form.ask(id).zip(form.entry(id))) {
        entries[&ask.id] = write_entry(ask, entry);
    }
    entries
}

/// Puts such entries in place of the form's own, and returns the asks that changed.
///
/// What does not suit its ask is passed over. A secret is in no draft, so it stays, as do files that are given as `true`.
pub fn follow(form: &mut Form, entries: &Value) -> Vec<AskId> {
    let (capabilities, decimal_mark) = (form.set().capabilities, form.decimal_mark());
    form.update_each(|ask, entry| {
        let Some(stored) = entries.get(&ask.id) else { return };
        let own = std::mem::take(entry);
        if ask.is_secret() {
            (entry.input, entry.free_text) = (own.input, own.free_text);
            entry.outcome = entry.judge(ask, decimal_mark);
        } else {
            stored["freeText"].as_str().unwrap_or_default().clone_into(&mut entry.free_text);
            if stored["files"] == true {
                entry.input = own.input;
                entry.outcome = entry.judge(ask, decimal_mark);
            }
        }
        if let Some(diff) = ask.rules().review() {
            entry.review = diff.read_draft(stored);
            entry.outcome = entry.judge(ask, decimal_mark);
        }
        for edit in read_edits(ask, stored, decimal_mark).chain(migrations::json_as_rows(ask, stored)) {
            entry.apply(ask, edit, capabilities, decimal_mark);
        }
    })
}

/// A draft without its attachments, for a store that has no room for them.
pub fn without_files(draft: &str) -> Option<String> {
    let mut draft = read(draft)?;
    for entry in draft["entries"].as_object_mut()?.values_mut().filter_map(Value::as_object_mut) {
        entry.shift_remove("files");
    }
    Some(draft.to_string())
}

/// Takes the verdict of each confirm, call and document out of entries. A yes holds for the round that it was given in.
pub fn drop_verdicts(set: &AskSet, entries: &mut Value) {
    for call in set.calls() {
        entries.get_mut(&set.asks()[call.verdict].id).into_iter().for_each(|entry| *entry = Value::Null);
    }
    for ask in set.asks().iter().filter(|ask| !ask.is_tool_argument()) {
        let Some(entry) = entries.get_mut(&ask.id) else { continue };
        let verdict = match ask.kind {
            Kind::Confirm(_) => entry.as_object_mut().map(|entry| (entry, "flag")),
            _ => entry
                .get_mut("document")
                .and_then(Value::as_object_mut)
                .map(|document| (document, "approved")),
        };
        verdict.into_iter().for_each(|(owner, key)| drop(owner.shift_remove(key)));
        if entry
            .as_object()
            .is_some_and(|entry| entry.values().all(|part| part.as_object().is_some_and(Map::is_empty)))
        {
            *entry = Value::Null;
        }
    }
}

/// The entries of a draft by ask id. Null if it is none.
pub fn entries_in(draft: &str) -> Value {
    read(draft).map(|mut draft| draft["entries"].take()).unwrap_or_default()
}

/// A draft of these entries. `None` if there are none.
pub fn wrap(entries: Map<String, Value>, now_ms: f64) -> Option<String> {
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

/// When a draft was written, in milliseconds since 1970. `None` if it is no draft.
pub fn saved_at(draft: &str) -> Option<f64> {
    json::parse(draft).ok()?["savedAt"].as_f64()
}

/// Whether a stored draft is over a week old, or is no draft.
pub fn is_expired(draft: &str, now_ms: f64) -> bool {
    saved_at(draft).is_none_or(|saved_at| now_ms - saved_at > LIFETIME_MS)
}

/// Enters a draft into a form, and returns the asks that changed.
pub fn restore(form: &mut Form, draft: &str) -> Vec<AskId> {
    follow(form, &entries_in(draft))
}

/// Empties every entry, and returns the asks that had one.
pub fn discard(form: &mut Form) -> Vec<AskId> {
    form.update_each(|_, entry| *entry = Entry::default())
}
