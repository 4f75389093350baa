//! How a person moves through the asks: down one list, or step by step.

use std::sync::Arc;

use askpanel_core::Answer;
use askpanel_ui::{Button, Emphasis};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use crate::state::Field;

/// What differs between the modes of a form. Given by context.
pub(crate) trait Flow: Send + Sync {
    /// The asks that show.
    fn asks(&self) -> AnyView;

    /// The buttons at the footer's end. With none, there is no footer.
    fn buttons(&self) -> Option<AnyView>;

    /// Takes a key that no widget has used. Returns whether it did.
    fn press(&self, event: &KeyboardEvent) -> bool;

    /// Takes the person to what needs them in an ask.
    fn go_to_ask(&self, field: Field);

    /// Whether its buttons are verdicts, which leave no need for Decline or a count of answers.
    fn has_verdicts(&self) -> bool {
        false
    }

    /// What stands above the summary, where a word of success would mislead.
    fn outcome(&self, _answers: &[Answer]) -> Option<AnyView> {
        None
    }

    /// What stands in place of the rows of the summary.
    fn summary(&self, _answers: &[Answer]) -> Option<AnyView> {
        None
    }
}

pub(super) fn use_flow() -> Arc<dyn Flow> {
    expect_context()
}

/// An ask's prompt, as a link to that ask.
#[component]
pub(super) fn AskLink(field: Field) -> impl IntoView {
    let (flow, label) = (use_flow(), field.plain_prompt());
    view! { <Button emphasis=Emphasis::Link label on_press=move || flow.go_to_ask(field) /> }
}
