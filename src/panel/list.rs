//! List mode: every ask at once.

use askpanel_core::Span;
use askpanel_core::form::spans;
use askpanel_ui::BoxedList;
use askpanel_ui::browser::keys;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::ask::AskGroup;
use super::flow::Flow;
use super::footer::Submit;
use crate::state::{Field, Round, use_round};

pub(super) struct ListFlow(pub(super) Round);

impl Flow for ListFlow {
    fn asks(&self) -> AnyView {
        view! { <AllAsks /> }.into_any()
    }

    fn buttons(&self) -> Option<AnyView> {
        let own = self.0.sending_controls().map(|controls| controls(self.0.field_at(0)));
        Some(own.unwrap_or_else(|| view! { <Submit /> }.into_any()))
    }

    fn press(&self, event: &KeyboardEvent) -> bool {
        let is_submit = event.key() == "Enter" && keys::has_command(event);
        if is_submit && self.0.sending_controls().is_some() {
            // The key does not say which verdict is meant.
            self.0.field_at(0).focus();
        } else if is_submit {
            self.0.submit();
        }
        is_submit
    }

    fn go_to_ask(&self, field: Field) {
        // A long list may not have come that far yet.
        field.control().on_load(move |_| field.focus());
    }
}

#[component]
fn AllAsks() -> impl IntoView {
    let round = use_round();
    // Pairing an ask with one that has just arrived would move it under the person's hand.
    let spans = if round.was_streamed() { Vec::new() } else { spans(&round.ask_set()) };
    // Halves come in pairs, and one of them must not end a box.
    let mut is_in_pair = false;
    let starts_row: Vec<bool> = spans
        .iter()
        .map(|span| {
            let starts_row = !is_in_pair;
            is_in_pair ^= *span == Span::Half;
            starts_row
        })
        .collect();
    let item = move |position: usize| {
        let span = spans.get(position).copied().unwrap_or(Span::Full);
        view! { <AskGroup field=round.field_at(position) span /> }.into_any()
    };
    view! {
        <BoxedList
            keys=move || Vec::from_iter(0..round.ask_count())
            starts_row=move |position: usize| starts_row.get(position) != Some(&false)
            item
            track_heights=move || round.track_visibility()
        />
    }
}
