//! Views that never change.

use leptos::prelude::*;

use super::tag;

pub(crate) fn maybe(view: Option<AnyView>) -> AnyView {
    view.unwrap_or_else(|| ().into_any())
}

pub(crate) fn block(class: &str, children: Vec<AnyView>) -> AnyView {
    tag("div", class).holding(children)
}

pub(crate) fn span(class: &str, text: String) -> AnyView {
    tag("span", class).text(&text)
}

/// Text from the request, if there is any. It takes its own direction.
pub(crate) fn request_text(class: &str, text: Option<&str>) -> AnyView {
    maybe(text.filter(|text| !text.is_empty()).map(|text| tag("span", class).with("dir", "auto").text(text)))
}
