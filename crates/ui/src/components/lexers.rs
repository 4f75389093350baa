//! Syntax colours and diagrams, which come from different libraries in different places.

use leptos::prelude::*;

/// The class of each syntax colour, by its number. 0 is none.
pub const SYNTAX_CLASSES: [&str; 7] =
    ["", "ap-t-comment", "ap-t-string", "ap-t-keyword", "ap-t-constant", "ap-t-function", "ap-t-type"];

/// Given by context. An engine loads these libraries on demand. `<AskPanel>` has Rust ones for colours, and none for diagrams.
#[derive(Clone, Copy)]
pub struct Lexers {
    /// Starts to load the grammars. The signal is true once they are there, or have failed to come.
    pub load_colors: fn() -> Signal<bool>,
    /// The number of a colour for each UTF-16 unit of a text, if the language of that path is known.
    pub colors: fn(path: &str, text: &str) -> Option<Vec<u8>>,
    /// Starts to draw a Mermaid diagram. The signal is true once that is done, or has failed.
    pub draw_diagram: fn(source: &str) -> Signal<bool>,
    /// The SVG of a diagram that has been drawn.
    pub diagram: fn(source: &str) -> Option<String>,
}
