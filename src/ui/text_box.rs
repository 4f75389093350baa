use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement};

use super::{Tag, tag};

pub(crate) enum Shape {
    Line,
    Lines,
}

/// A field for typing, kept in step with a text that lives elsewhere.
pub(crate) fn text_box(
    shape: Shape,
    text: impl Fn() -> String + 'static,
    on_input: impl Fn(String) + 'static,
) -> Tag {
    boxed(shape, Box::new(text), Box::new(on_input))
}

fn boxed(shape: Shape, text: Box<dyn Fn() -> String>, on_input: Box<dyn Fn(String)>) -> Tag {
    let field = tag(if let Shape::Line = shape { "input" } else { "textarea" }, "ap-input");
    // A text area has the same `value` property.
    let typed: HtmlInputElement = field.element();
    field
        .with("dir", "auto")
        .with("autocomplete", "off")
        .on("input", move |_: &Event| on_input(typed.value()))
        .following(move |element| {
            let (element, text) = (element.unchecked_ref::<HtmlInputElement>(), text());
            // Writing what is there already would end an IME composition.
            if element.value() != text {
                element.set_value(&text);
            }
        })
}
