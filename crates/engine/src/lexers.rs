//! Syntax colours and diagrams, from libraries that `www/lexers` loads when first needed.

use std::cell::OnceCell;

use askpanel_ui::Lexers;
use js_sys::Promise;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen]
extern "C" {
    /// `lexers` in `www/lexers/lexers.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    #[derive(Clone)]
    pub type JsLexers;

    #[wasm_bindgen(method, js_name = loadColors)]
    fn load_colors(this: &JsLexers) -> Option<Promise>;
    #[wasm_bindgen(method)]
    fn colors(this: &JsLexers, path: &str, text: &str) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = drawDiagram)]
    fn draw_diagram(this: &JsLexers, source: &str) -> Option<Promise>;
    #[wasm_bindgen(method)]
    fn diagram(this: &JsLexers, source: &str) -> Option<String>;
}

thread_local! {
    static INSTALLED: OnceCell<JsLexers> = const { OnceCell::new() };
}

/// Gives every panel syntax colours and diagrams.
#[wasm_bindgen(js_name = useLexers)]
pub fn use_lexers(lexers: JsLexers) {
    INSTALLED.with(|slot| _ = slot.set(lexers));
}

fn installed() -> Option<JsLexers> {
    INSTALLED.with(|slot| slot.get().cloned())
}

pub const LEXERS: Lexers = Lexers {
    load_colors: || has_settled(installed().and_then(|lexers| lexers.load_colors())),
    colors: |path, text| installed()?.colors(path, text),
    draw_diagram: |source| has_settled(installed().and_then(|lexers| lexers.draw_diagram(source))),
    diagram: |source| installed()?.diagram(source),
};

fn has_settled(loading: Option<Promise>) -> Signal<bool> {
    let Some(loading) = loading else { return Signal::stored(true) };
    let (has_settled, set_settled) = signal(false);
    spawn_local(async move {
        let _ = JsFuture::from(loading).await;
        set_settled.try_set(true);
    });
    has_settled.into()
}
