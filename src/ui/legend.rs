use leptos::prelude::*;

use super::{block, span, tag};

/// Keys, each with what it does.
pub(crate) fn legend(keys: Vec<(&str, String)>) -> AnyView {
    let entry = |(key, meaning)| tag("span", "").holding(vec![tag("kbd", "").text(key), span("", meaning)]);
    block("ap-legend", keys.into_iter().map(entry).collect())
}
