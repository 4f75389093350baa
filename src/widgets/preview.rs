//! The preview of whichever option has focus or the pointer.

use askpanel_core::internal::Text;
use askpanel_core::kinds::SelectSpec;
use leptos::prelude::*;
use web_sys::{Element, Event};

use super::select::{label, with_spec};
use crate::panel::Field;
use crate::ui::{block, markdown, maybe, request_text, span, tag, watch};

/// The options, with a pane beside them if any has a preview.
pub(super) fn beside(field: Field, spec: &SelectSpec, options: AnyView) -> AnyView {
    let Some(first) = spec.options.iter().position(|option| option.preview.is_some()) else { return options };
    let shown =
        RwSignal::new(untrack(|| field.input(|input| input.picks().first().copied())).unwrap_or(first));
    let follow = move |event: &Event| {
        let option = event_target::<Element>(event).closest("[data-option]").ok().flatten();
        if let Some(position) = option.and_then(|option| option.get_attribute("data-option")?.parse().ok()) {
            shown.set(position);
        }
    };
    let pane = watch(
        move || shown.get().to_string(),
        move |_| maybe(with_spec(field, |spec| Some(pane(field, spec, shown.get())))),
    );
    // Not `pointerover`, which a resting pointer also gets when the page moves under it.
    tag("div", "ap-previewed")
        .on("focusin", follow)
        .on("pointermove", follow)
        .on("click", follow)
        .holding(vec![options, pane])
}

fn pane(field: Field, spec: &SelectSpec, position: usize) -> AnyView {
    let option = &spec.options[position];
    let name = label(field, option);
    let content =
        option.preview.as_deref().map_or_else(|| span("ap-muted", field.say(Text::NoPreview)), markdown);
    tag("div", "ap-preview ap-scrolls")
        .with("role", "group")
        .with("tabindex", "0")
        .with("aria-label", &field.say(Text::Preview.with("label", &name)))
        .holding(vec![block("ap-preview-name", vec![request_text("", Some(&name))]), content])
}
