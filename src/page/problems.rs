//! What is wrong with a request, and where.

use askpanel_core::internal::Text;
use askpanel_core::{Problem, Report};
use leptos::prelude::*;

use crate::locale::Locale;
use crate::ui::{Notice, Tone, list, span};

pub(super) fn problems(report: &Report, locale: Locale) -> AnyView {
    let errors = report.errors.clone();
    let count = errors.len();
    let row = move |index: usize| {
        let Problem { path, message, .. } = errors[index].clone();
        view! { <li>{(!path.is_empty()).then(|| span("ap-code", path))} " " {message}</li> }.into_any()
    };
    let rows =
        view! { <ul class="ap-problems" lang="en" dir="ltr">{list(move || (0..count).collect(), row)}</ul> };
    let body = vec![span("", locale.say(Text::BadRequestDetail)), rows.into_any()];
    Notice { tone: Tone::Danger, title: locale.say(Text::BadRequest), body }.view()
}
