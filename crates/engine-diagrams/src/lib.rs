//! What `www/lexers/diagram-worker.ts` calls. It is apart from the engines, so that only a text with a diagram loads it.

use wasm_bindgen::prelude::*;

/// The SVG of a Mermaid diagram, if it can be drawn.
#[wasm_bindgen]
pub fn draw(source: &str) -> Option<String> {
    askpanel_diagrams::draw(source)
}
