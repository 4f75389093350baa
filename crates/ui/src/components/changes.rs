use askpanel_diff::{Change, changed_words};
use leptos::prelude::*;

/// An edited text, with the words that were taken out and put in marked.
#[component]
pub fn Changes(before: String, after: String) -> impl IntoView {
    let run = |(change, text): (Change, String)| match change {
        Change::Kept => text.into_any(),
        Change::Removed => view! { <del>{text}</del> }.into_any(),
        Change::Added => view! { <ins>{text}</ins> }.into_any(),
    };
    view! { <span class="ap-changes" dir="auto">{changed_words(&before, &after).into_iter().map(run).collect_view()}</span> }
        .into_any()
}
