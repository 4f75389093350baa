use leptos::prelude::*;
use web_sys::Element;

use super::tag;
use crate::browser::lexers;

/// Markdown from the request. It shows as plain text until it is rendered.
pub(crate) fn markdown(text: &str) -> AnyView {
    let holder = tag("div", "ap-markdown").with("dir", "auto");
    let element: Element = holder.element();
    let view = holder.text(text);
    lexers::render_markdown(&element);
    view
}
