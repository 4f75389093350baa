//! Syntax colours and Markdown, from JavaScript libraries that `www/lexers` loads when first needed.
//!
//! The Leptos component has no such script, and shows plain text.

use std::cell::OnceCell;

use js_sys::Promise;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

#[wasm_bindgen]
extern "C" {
    /// `Lexers` in `www/lexers/lexers.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    #[derive(Clone)]
    pub type Lexers;
    #[wasm_bindgen(method, js_name = loadColors)]
    fn load_colors(this: &Lexers) -> Option<Promise>;
    #[wasm_bindgen(method)]
    fn colors(this: &Lexers, path: &str, text: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method)]
    fn markdown(this: &Lexers, element: &Element);
}

thread_local! {
    static LEXERS: OnceCell<Lexers> = const { OnceCell::new() };
}

/// Gives every panel these.
pub fn install(lexers: Lexers) {
    LEXERS.with(|slot| drop(slot.set(lexers)));
}

fn installed() -> Option<Lexers> {
    LEXERS.with(|slot| slot.get().cloned())
}

/// Starts to load the grammars. The signal turns true once they are there.
pub(crate) fn load_colors() -> RwSignal<bool> {
    let loading = installed().and_then(|lexers| lexers.load_colors());
    let is_loaded = RwSignal::new(loading.is_none());
    if let Some(loading) = loading {
        wasm_bindgen_futures::spawn_local(async move {
            is_loaded.try_set(JsFuture::from(loading).await.is_ok());
        });
    }
    is_loaded
}

/// One colour for each UTF-16 unit of the text, if the file's language is known.
pub(crate) fn colors(path: &str, text: &str) -> Option<Vec<u8>> {
    installed()?.colors(path, text)
}

/// Replaces the element's text with what it means as Markdown.
pub(crate) fn render_markdown(element: &Element) {
    installed().iter().for_each(|lexers| lexers.markdown(element));
}
