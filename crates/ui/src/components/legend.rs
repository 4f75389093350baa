use askpanel_core::strings::Text;
use leptos::prelude::*;

use crate::locale::use_locale;

/// Keys, each with what it does.
#[component]
pub fn Legend(keys: Vec<(&'static str, Text)>) -> impl IntoView {
    let locale = use_locale();
    let entry = |(key, meaning): (&'static str, Text)| {
        view! { <span><kbd>{key}</kbd><span>{locale.say(meaning)}</span></span> }.into_any()
    };
    view! { <div class="ap-legend">{keys.into_iter().map(entry).collect_view()}</div> }.into_any()
}
