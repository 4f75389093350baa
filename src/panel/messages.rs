//! What stands in place of a form.

use askpanel_core::Problem;
use askpanel_core::strings::Text;
use askpanel_ui::{Icon, LongList, Notice, Tone, use_locale};
use icondata_lu::{LuCircleCheck, LuEllipsis, LuInfo};
use leptos::prelude::*;

use super::surface::Surface;

/// What is wrong with a request, and where.
#[component]
pub fn Problems(
    /// They are in English.
    problems: Vec<Problem>,
) -> impl IntoView {
    let (locale, keys) = (use_locale(), Vec::from_iter(0..problems.len()));
    let item = move |position: usize| {
        let Problem { path, message, .. } = problems[position].clone();
        let path = (!path.is_empty()).then(|| view! { <span class="ap-code">{path}</span> });
        view! { <li>{path}{format!(" {message}")}</li> }.into_any()
    };
    view! {
        <Notice tone=Tone::Danger title=locale.say(Text::BadRequest)>
            <span>{locale.say(Text::BadRequestDetail)}</span>
            <ul class="ap-problems" lang="en" dir="ltr"><LongList keys item /></ul>
        </Notice>
    }
}

/// A surface with one line, for a round that is on its way, elsewhere or over.
#[component]
pub fn StatusLine(
    /// What it says.
    text: Text,
) -> impl IntoView {
    let (icon, state) = match text {
        Text::Loading => (LuEllipsis, None),
        Text::AlreadyAnswered => (LuCircleCheck, Some("sent")),
        _ => (LuInfo, Some("closed")),
    };
    let locale = use_locale();
    view! {
        <Surface state>
            <div class="ap-status" role="status"><Icon icon /><span>{locale.say(text)}</span></div>
        </Surface>
    }
}
