//! What is wrong with a request, and where.

use askpanel_core::internal::Text;
use askpanel_core::{Problem, Report};
use leptos::prelude::*;

use crate::locale::Locale;
use crate::ui::{Notice, Tone, maybe, numbered, span, tag};

pub(super) fn problems(report: &Report, locale: Locale) -> AnyView {
    let errors = report.errors.clone();
    let count = errors.len();
    let row = move |index: usize| {
        let Problem { path, message, .. } = errors[index].clone();
        let path = maybe((!path.is_empty()).then(|| span("ap-code", path)));
        tag("li", "").holding(vec![path, format!(" {message}").into_any()])
    };
    let rows = numbered(count, row);
    let rows = tag("ul", "ap-problems").with("lang", "en").with("dir", "ltr").holding(vec![rows]);
    let body = vec![span("", locale.say(Text::BadRequestDetail)), rows];
    Notice { tone: Tone::Danger, title: locale.say(Text::BadRequest), body }.view()
}
