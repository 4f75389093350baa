//! Markdown and syntax colours, which come from different libraries in different places.

use leptos::prelude::*;

/// The class of each syntax colour, by its number. 0 is none.
pub const SYNTAX_CLASSES: [&str; 7] =
    ["", "ap-t-comment", "ap-t-string", "ap-t-keyword", "ap-t-constant", "ap-t-function", "ap-t-type"];

/// Given by context. The engine loads JavaScript libraries on demand, and `<AskPanel>` has Rust ones.
#[derive(Clone, Copy)]
pub struct Lexers {
    /// Starts to load the grammars. The signal is true once they are there.
    pub load_colors: fn() -> Signal<bool>,
    /// The number of a colour for each UTF-16 unit of a text, if the language of that path is known.
    pub colors: fn(path: &str, text: &str) -> Option<Vec<u8>>,
    /// A `.ap-markdown` element for a text.
    pub markdown: fn(String) -> AnyView,
}

/// Markdown from the request.
#[component]
pub fn Markdown(text: String) -> impl IntoView {
    (expect_context::<Lexers>().markdown)(text)
}
