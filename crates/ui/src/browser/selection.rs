//! The words that a person has selected.

use gloo_events::EventListener;
use js_sys::{Array, Object, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Node, ShadowRoot};

use crate::effect;

#[wasm_bindgen]
extern "C" {
    type ComposedSelection;
    type StaticRange;

    /// Unlike `getRangeAt`, it sees into a shadow root.
    #[wasm_bindgen(method, catch, js_name = getComposedRanges)]
    fn composed_ranges(this: &ComposedSelection, options: &Object) -> Result<Array, JsValue>;

    #[wasm_bindgen(method, getter, js_name = startContainer)]
    fn start(this: &StaticRange) -> Node;

    #[wasm_bindgen(method, getter, js_name = startOffset)]
    fn start_offset(this: &StaticRange) -> u32;

    #[wasm_bindgen(method, getter, js_name = endContainer)]
    fn end(this: &StaticRange) -> Node;
}

/// Words that are selected, and where they are.
pub struct Selected {
    /// The words, trimmed.
    pub text: String,
    /// The elements where it starts and ends.
    pub ends: [Element; 2],
    range: StaticRange,
}

impl Selected {
    /// The text from the start of an element around it to its own start.
    pub fn text_before(&self, holder: &Element) -> Option<String> {
        let before = document().create_range().ok()?;
        before
            .set_start(holder, 0)
            .and(before.set_end(&self.range.start(), self.range.start_offset()))
            .ok()?;
        Some(before.to_string().into())
    }
}

/// What is selected, if that starts in `scope`.
pub fn within(scope: &Element) -> Option<Selected> {
    let selection = window().get_selection().ok()??;
    let (text, options) = (String::from(selection.to_string().trim()), Object::new());
    let roots: Array = scope.get_root_node().dyn_into::<ShadowRoot>().into_iter().collect();
    Reflect::set(&options, &"shadowRoots".into(), &roots).ok()?;
    let range = match selection.unchecked_ref::<ComposedSelection>().composed_ranges(&options) {
        Ok(ranges) => ranges.iter().next()?.unchecked_into::<StaticRange>(),
        Err(_) => selection.get_range_at(0).ok()?.unchecked_into(),
    };
    let element = |node: Node| node.dyn_into::<Element>().map_or_else(|text| text.parent_element(), Some);
    let ends = [element(range.start())?, element(range.end())?];
    (!text.is_empty() && scope.contains(Some(&ends[0]))).then_some(Selected { text, ends, range })
}

/// Hears of each change, for as long as the current view lives.
pub fn on_change(handle: impl Fn() + Copy + 'static) {
    effect(move || EventListener::new(&document(), "selectionchange", move |_| handle()));
}
