use askpanel_core::strings::{Message, Text};
use askpanel_ui::{Icon, RequestText, live};
use icondata_lu::LuCircleAlert;
use leptos::prelude::*;

use crate::state::Field;

/// The ask's own fault, and what the other side had against its answer.
#[component]
pub(in crate::panel) fn Errors(field: Field) -> impl IntoView {
    let line = |text: String| {
        view! { <div class="ap-error"><Icon icon=LuCircleAlert /><RequestText text /></div> }.into_any()
    };
    let lines = move || {
        let (fault, refusals) = field.with_entry(|entry| (entry.fault(), entry.refusals.clone()));
        let detail = fault
            .as_ref()
            .and_then(|fault| field.with_ask(|ask| field.widget_for(ask).explain(field, fault)));
        let texts = fault.map(|fault| word_fault(field, fault)).into_iter().chain(refusals);
        let lines: Vec<AnyView> = texts.map(line).chain(detail).collect();
        if lines.is_empty() { ().into_any() } else { lines.into_any() }
    };
    view! { <div id=field.id("error") aria-live="polite">{live(lines)}</div> }
}

pub(in crate::panel) fn word_fault(field: Field, fault: Message) -> String {
    // The usual words offer to skip.
    if fault.text == Text::AnswerNeeded && !field.ask_set().capabilities().skipping_required {
        return field.say(Text::AnswerRequired);
    }
    field.say(field.with_ask(|ask| field.widget_for(ask).reword(field, fault)))
}
