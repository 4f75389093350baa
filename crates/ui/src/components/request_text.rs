use leptos::prelude::*;

use super::inert::inert;

/// Text from the request, if there is any. It takes its own direction.
#[component]
pub fn RequestText(
    #[prop(into)] text: Option<String>,
    #[prop(optional)] class: Option<&'static str>,
) -> impl IntoView {
    match text.filter(|text| !text.is_empty()) {
        Some(text) => inert(view! { <span class=class dir="auto">{text}</span> }),
        None => ().into_any(),
    }
}
