use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use super::Live;

pub(crate) enum Shape {
    Line,
    Lines,
}

/// A field for typing, kept in step with a text that lives elsewhere.
pub(crate) struct TextBox {
    shape: Shape,
    text: Live<String>,
    on_input: Box<dyn Fn(String)>,
    attributes: Vec<(&'static str, Live<Option<String>>)>,
    fixed_attributes: Vec<(&'static str, String)>,
}

impl TextBox {
    pub(crate) fn new(
        shape: Shape,
        text: impl Fn() -> String + Send + Sync + 'static,
        on_input: impl Fn(String) + 'static,
    ) -> Self {
        let fixed_attributes = vec![("dir", "auto".to_owned()), ("autocomplete", "off".to_owned())];
        Self {
            shape,
            text: Box::new(text),
            on_input: Box::new(on_input),
            attributes: Vec::new(),
            fixed_attributes,
        }
    }

    pub(crate) fn with(mut self, name: &'static str, value: &str) -> Self {
        if !value.is_empty() {
            self.fixed_attributes.push((name, value.to_owned()));
        }
        self
    }

    pub(crate) fn with_live(
        mut self,
        name: &'static str,
        value: impl Fn() -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.attributes.push((name, Box::new(value)));
        self
    }

    pub(crate) fn view(self) -> AnyView {
        let Self { shape, text, on_input, attributes, fixed_attributes } = self;
        let state = std::rc::Rc::new((text, attributes, fixed_attributes));
        let bind = move |element: Element| {
            let state = state.clone();
            for (name, value) in &state.2 {
                let _ = element.set_attribute(name, value);
            }
            // A text area has the same `value` property.
            let element: HtmlInputElement = element.unchecked_into();
            Effect::new(move || {
                let (text, attributes, _) = &*state;
                // Writing what is there already would end an IME composition.
                let text = text();
                if element.value() != text {
                    element.set_value(&text);
                }
                for (name, value) in attributes {
                    let _ = match value() {
                        Some(value) => element.set_attribute(name, &value),
                        None => element.remove_attribute(name),
                    };
                }
            });
        };
        let on_input = move |event: web_sys::Event| on_input(event_target_value(&event));
        match shape {
            Shape::Line => view! { <input class="ap-input" use:bind on:input=on_input /> }.into_any(),
            Shape::Lines => {
                view! { <textarea class="ap-input" use:bind on:input=on_input></textarea> }.into_any()
            }
        }
    }
}
