//! Reading a request while a model is still writing it.

use askpanel_core::json;
use serde_json::Value;

use crate::{Dialect, Reader, Request};

const LISTS: [&str; 2] = ["asks", "questions"];

/// What to make of the last ask in JSON that is whole. A parser may have closed it to make it so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    /// It may still be growing, and is left out.
    Growing,
    /// It has stood still for a while, and counts unless something is missing from it.
    Settled,
}

impl Reader {
    /// The asks that have arrived whole. `None` if there are none yet, or if they have an error.
    pub fn so_far(&self, text: &str, dialect: Option<Dialect>, tail: Tail) -> Option<Request> {
        let read = |request: Value| self.for_panel(request, dialect).ok();
        let Ok(mut request) = json::parse(text) else {
            return read(json::parse(&up_to_last_ask(text)?).ok()?);
        };
        let list = LISTS.into_iter().find(|key| request[key].is_array())?;
        let is_list_closed = request.as_object()?.keys().next_back().is_some_and(|last| last != list);
        if is_list_closed || tail == Tail::Settled {
            let last = request[list].as_array()?.len().checked_sub(1)?;
            let is_whole = |read: &Request| {
                is_list_closed || is_whole(&request[list][last], &format!("/{list}/{last}/"), read)
            };
            if let Some(whole) = read(request.clone()).filter(is_whole) {
                return Some(whole);
            }
        }
        request[list].as_array_mut()?.pop();
        read(request)
    }
}

/// Repairs would fill in what has only not come yet.
fn is_whole(ask: &Value, path: &str, read: &Request) -> bool {
    let has_options = ask["options"].as_array().is_some_and(|options| options.len() > 1);
    let is_filled_in = |key| read.set.warnings().iter().any(|warning| warning.path == format!("{path}{key}"));
    match ask.get("question") {
        Some(_) => has_options || ask["type"] == "text" || ask["type"] == "yesno",
        None => !is_filled_in("spec"),
    }
}

/// A text that breaks off, closed after the last object that is whole in one of its top lists.
fn up_to_last_ask(text: &str) -> Option<String> {
    let (mut open, mut in_string, mut end) = (Vec::new(), false, None);
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' if in_string => _ = bytes.next(),
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'{' | b'[' => open.push(byte),
            b'}' | b']' if open.pop() == Some(b'{') && open == b"{[" => end = Some(at + 1),
            _ => {}
        }
    }
    Some(format!("{}]}}", &text[..end?]))
}
