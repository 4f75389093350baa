//! Files that a person chooses, pastes or drops.

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::Uint8Array;
use leptos::prelude::document;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, Event, File, FileList, HtmlInputElement};

use super::keys::TEXT_FIELDS;
use crate::effect;

fn listed(files: Option<FileList>) -> Vec<File> {
    files.iter().flat_map(|files| (0..files.length()).filter_map(|at| files.get(at))).collect()
}

/// Empties the field, as choosing the same file again would otherwise be no change.
pub fn take_chosen(chooser: &HtmlInputElement) -> Vec<File> {
    let files = listed(chooser.files());
    chooser.set_value("");
    files
}

/// The bytes of a file. `None` if it cannot be read.
pub async fn read(file: &File) -> Option<Vec<u8>> {
    Some(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.ok()?).to_vec())
}

/// Takes the files of each paste and drop that `is_meant`, for as long as the current view lives.
pub fn on_pasted_or_dropped(
    is_meant: impl Fn(&Event) -> bool + Copy + 'static,
    take: impl Fn(Vec<File>) + Copy + 'static,
) {
    let on_event = move |event: &Event| {
        let Some(data) = files_in(event).filter(|_| !event.default_prevented() && is_meant(event)) else {
            return;
        };
        // For `dragover`, that is what allows the drop.
        event.prevent_default();
        if event.type_() != "dragover" {
            take(listed(data.files()));
        }
    };
    let options = EventListenerOptions::enable_prevent_default;
    effect(move || {
        ["paste", "dragover", "drop"]
            .map(|name| EventListener::new_with_options(&document(), name, options(), on_event))
    });
}

/// None while they are only dragged.
pub fn of_event(event: &Event) -> Vec<File> {
    listed(files_in(event).and_then(|data| data.files()))
}

fn files_in(event: &Event) -> Option<DataTransfer> {
    let data = match event.dyn_ref::<ClipboardEvent>() {
        Some(paste) => paste.clipboard_data()?,
        None => event.dyn_ref::<DragEvent>()?.data_transfer()?,
    };
    let has = |kind: &str| data.types().includes(&kind.into(), 0);
    // A word processor copies a picture of its text along with it.
    let is_text = has("text/plain")
        && target_of(event).is_some_and(|target| target.matches(TEXT_FIELDS).unwrap_or(false));
    (has("Files") && !is_text).then_some(data)
}

/// Unlike `event.target`, it sees into a shadow root.
fn target_of(event: &Event) -> Option<Element> {
    event.composed_path().get(0).dyn_into().ok()
}

/// The element in `scope` that a drop is over, or that has focus at a paste.
pub fn aim_of(event: &Event, scope: &Element) -> Option<Element> {
    match event.type_().as_str() {
        "paste" => scope.query_selector(":focus").ok()?,
        _ => target_of(event).filter(|target| scope.contains(Some(target))),
    }
}
