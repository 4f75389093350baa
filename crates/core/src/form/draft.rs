//! What was entered, as text to store until it is delivered.
//!
//! Format 1 is `{v: 1, savedAt, entries: {<ask id>: {<kind of input>, mark?, note?, freeText?, remarks?}}}`.
//! `remarks` is a list of `[hunk, text]`. Positions can stand for ids because the key pins the request.

use serde_json::{Map, Value};

use super::{Edit, Entry, Form, Input, Mark};
use crate::{AskSet, json};

/// Every draft's key starts with this.
pub const KEY_PREFIX: &str = "askpanel:draft:";

const FORMAT_VERSION: u8 = 1;
const LIFETIME_MS: f64 = 7.0 * 24.0 * 60.0 * 60.0 * 1000.0;
const MARKS: [(&str, Mark); 2] = [("skip", Mark::Skip), ("later", Mark::Later)];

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
    for (ask, entry) in form.set.asks().iter().zip(&form.entries) {
        let stored = write_entry(entry, ask.kind.is_secret());
        if !stored.is_null() {
            entries.insert(ask.id.clone(), stored);
        }
    }
    wrap(entries, now_ms)
}

/// Our draft, with what another tab has changed in `stored` since we read or wrote `base`.
pub fn merge([base, ours, stored]: [Option<&str>; 3], now_ms: f64) -> Option<String> {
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

pub(super) fn write_entry(entry: &Entry, is_secret: bool) -> Value {
    let mut stored = Value::Null;
    match &entry.input {
        input if is_secret || input.is_blank() => {}
        Input::Empty => {}
        Input::Text(text) => stored["text"] = text.as_str().into(),
        Input::Unreadable(text) => stored["unreadable"] = text.as_str().into(),
        Input::Number(number) => stored["number"] = (*number).into(),
        Input::Flag(yes) => stored["flag"] = (*yes).into(),
        Input::Picks(picks) => stored["picks"] = picks.as_slice().into(),
        Input::Verdicts(verdicts) => stored["verdicts"] = verdicts.as_slice().into(),
    }
    if let Some((word, _)) = MARKS.iter().find(|(_, mark)| entry.mark == Some(*mark)) {
        stored["mark"] = (*word).into();
    }
    if !entry.note.is_empty() {
        stored["note"] = entry.note.as_str().into();
    }
    if !entry.free_text.is_empty() && !is_secret {
        stored["freeText"] = entry.free_text.as_str().into();
    }
    if !entry.remarks.is_empty() {
        let pair =
            |(hunk, remark): &(usize, String)| Value::Array(vec![(*hunk).into(), remark.as_str().into()]);
        stored["remarks"] = entry.remarks.iter().map(pair).collect();
    }
    stored
}

/// Whether a stored draft is over a week old, or is no draft.
pub fn is_expired(draft: &str, now_ms: f64) -> bool {
    let saved_at = json::parse(draft).ok().and_then(|draft| draft["savedAt"].as_f64());
    saved_at.is_none_or(|saved_at| now_ms - saved_at > LIFETIME_MS)
}

/// Enters a draft into a new form. Whatever does not suit its ask is passed over.
pub fn restore(form: &mut Form, draft: &str) {
    let Some(draft) = read(draft) else { return };
    for (index, ask) in form.set.clone().asks().iter().enumerate() {
        let stored = &draft["entries"][&ask.id];
        stored["freeText"].as_str().unwrap_or_default().clone_into(&mut form.entries[index].free_text);
        let input = read_input(stored).map(Edit::Set);
        let mark =
            MARKS.iter().find(|(word, _)| stored["mark"] == *word).map(|(_, mark)| Edit::Toggle(*mark));
        let note = stored["note"].as_str().map(|note| Edit::Note(note.to_owned()));
        let remark = |pair: &Value| {
            Some(Edit::Remark(pair[0].as_u64()?.try_into().ok()?, pair[1].as_str()?.to_owned()))
        };
        let remarks = stored["remarks"].as_array().into_iter().flatten().map(remark);
        for edit in remarks.chain([input, mark, note, Some(Edit::Leave)]).flatten() {
            form.edit(index, edit);
        }
    }
}

fn read_input(stored: &Value) -> Option<Input> {
    stored.as_object()?.iter().find_map(|(kind, value)| {
        Some(match kind.as_str() {
            "text" => Input::Text(value.as_str()?.to_owned()),
            "unreadable" => Input::Unreadable(value.as_str()?.to_owned()),
            "number" => Input::Number(value.as_f64()?),
            "flag" => Input::Flag(value.as_bool()?),
            "picks" => {
                let positions = value.as_array()?.iter().map(|at| usize::try_from(at.as_u64()?).ok());
                Input::Picks(positions.collect::<Option<_>>()?)
            }
            "verdicts" => Input::Verdicts(value.as_array()?.iter().map(Value::as_bool).collect()),
            _ => return None,
        })
    })
}
