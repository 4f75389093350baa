use askpanel_core::internal::{Input, Text};
use askpanel_core::kinds::ConfirmSpec;
use icondata_lu::LuInfo;
use leptos::prelude::*;

use super::choice::Choice;
use crate::panel::Field;
use crate::ui::{block, icon, maybe, request_text, span, tag};

pub(super) fn widget(field: Field, spec: &ConfirmSpec) -> AnyView {
    let consequence = spec.consequence.as_deref().filter(|text| !text.is_empty()).map(|consequence| {
        let label = span("ap-label", field.say(Text::Consequence));
        let parts = vec![icon(LuInfo), label, request_text("ap-description", Some(consequence))];
        tag("div", "ap-consequence").with("id", &field.id("hint")).holding(parts)
    });
    let choices = [true, false].map(|yes| {
        let label = request_text("ap-label", Some(&label(field, spec, yes)));
        Choice::of(field, Input::Flag(yes)).view("ap-option", vec![label])
    });
    vec![maybe(consequence), block("ap-confirm", choices.into())].into_any()
}

fn label(field: Field, spec: &ConfirmSpec, yes: bool) -> String {
    let (given, default) = if yes { (&spec.affirm, Text::Yes) } else { (&spec.deny, Text::No) };
    given.clone().filter(|label| !label.trim().is_empty()).unwrap_or_else(|| field.say(default))
}

pub(super) fn shown_value(field: Field, spec: &ConfirmSpec, input: &Input) -> AnyView {
    request_text("ap-value", Some(&label(field, spec, *input == Input::Flag(true))))
}
