//! Syntax colours and Markdown, from JavaScript libraries that `www/lexers` loads when first needed.

use std::cell::OnceCell;

use askpanel_markdown::without_images;
use askpanel_ui::Lexers;
use js_sys::Promise;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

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
    #[wasm_bindgen(method)]
    fn markdown(this: &JsLexers, element: &Element, text: &str);
}

thread_local! {
    static INSTALLED: OnceCell<JsLexers> = const { OnceCell::new() };
}

/// Gives every panel syntax colours and Markdown.
#[wasm_bindgen(js_name = useLexers)]
pub fn use_lexers(lexers: JsLexers) {
    INSTALLED.with(|slot| _ = slot.set(lexers));
}

fn installed() -> Option<JsLexers> {
    INSTALLED.with(|slot| slot.get().cloned())
}

pub const LEXERS: Lexers =
    Lexers { load_colors, colors: |path, text| installed()?.colors(path, text), markdown };

fn load_colors() -> Signal<bool> {
    let Some(loading) = installed().and_then(|lexers| lexers.load_colors()) else {
        return Signal::stored(true);
    };
    let (is_loaded, set_loaded) = signal(false);
    spawn_local(async move {
        set_loaded.try_set(JsFuture::from(loading).await.is_ok());
    });
    is_loaded.into()
}

/// It shows as plain text until the library has rendered it.
fn markdown(text: String) -> AnyView {
    let node_ref = NodeRef::<Div>::new();
    let words = without_images(&text, str::to_owned);
    node_ref.on_load(move |element| installed().iter().for_each(|lexers| lexers.markdown(&element, &text)));
    view! { <div class="ap-markdown" dir="auto" node_ref=node_ref>{words}</div> }.into_any()
}
