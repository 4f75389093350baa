//! The words that a person has selected.

use gloo_events::EventListener;
use js_sys::{Array, Object, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{DomRect, Element, Node, Range, ShadowRoot};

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
    #[wasm_bindgen(method, getter, js_name = endOffset)]
    fn end_offset(this: &StaticRange) -> u32;
}

/// Something that is selected.
pub struct Selected(Range);

/// One end of a selection.
pub struct End {
    /// The piece of text that it is in.
    pub piece: Element,
    /// How many bytes of that piece come before it.
    pub offset: usize,
}

/// What is selected, if some of that is in `scope`.
pub fn within(scope: &Element) -> Option<Selected> {
    let (selection, options) = (window().get_selection().ok()??, Object::new());
    let roots: Array = scope.get_root_node().dyn_into::<ShadowRoot>().into_iter().collect();
    Reflect::set(&options, &"shadowRoots".into(), &roots).ok()?;
    let ends = match selection.unchecked_ref::<ComposedSelection>().composed_ranges(&options) {
        Ok(ranges) => ranges.iter().next()?.unchecked_into::<StaticRange>(),
        Err(_) => selection.get_range_at(0).ok()?.unchecked_into(),
    };
    let range = document().create_range().ok()?;
    range
        .set_start(&ends.start(), ends.start_offset())
        .and(range.set_end(&ends.end(), ends.end_offset()))
        .ok()?;
    (!range.collapsed() && range.intersects_node(scope).ok()?).then_some(Selected(range))
}

impl Selected {
    /// Its start and its end, among the elements in `scope` that match `pieces`. Any other text is passed over.
    ///
    /// A browser may put an end between elements, or at the far edge of a piece of which nothing is selected.
    pub fn ends(&self, scope: &Element, pieces: &str) -> Option<[End; 2]> {
        let all = scope.query_selector_all(pieces).ok()?;
        let piece = |at: u32| all.item(at).map(JsCast::unchecked_into::<Element>);
        let touched =
            (0..all.length()).filter_map(piece).filter(|piece| self.0.intersects_node(piece) == Ok(true));
        let mut parts =
            touched.filter_map(|piece| Some((self.bytes_of(&piece).filter(|[from, to]| from < to)?, piece)));
        let first = parts.next()?;
        let last = parts.next_back().unwrap_or_else(|| first.clone());
        Some([End { offset: first.0[0], piece: first.1 }, End { offset: last.0[1], piece: last.1 }])
    }

    /// The bytes of an element's text that are selected.
    fn bytes_of(&self, piece: &Element) -> Option<[usize; 2]> {
        let length_to = |node: Node, offset: u32| {
            let before = document().create_range().ok().filter(|_| piece.contains(Some(&node)))?;
            before.set_start(piece, 0).and(before.set_end(&node, offset)).ok()?;
            Some(String::from(before.to_string()).len())
        };
        let from = length_to(self.0.start_container().ok()?, self.0.start_offset().ok()?);
        let to = length_to(self.0.end_container().ok()?, self.0.end_offset().ok()?);
        Some([from.unwrap_or(0), to.or_else(|| Some(piece.text_content()?.len()))?])
    }

    /// Where it is on screen.
    pub fn rectangle(&self) -> DomRect {
        self.0.get_bounding_client_rect()
    }
}

/// Hears of each change, for as long as the current view lives.
pub fn on_change(handle: impl Fn() + Copy + 'static) {
    effect(move || EventListener::new(&document(), "selectionchange", move |_| handle()));
}
