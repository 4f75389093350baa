//! What a round keeps for each ask, beside its entry.

use askpanel_core::Ask;
use askpanel_core::form::AskId;
use leptos::html::Div;
use leptos::prelude::*;

/// Where the panel wants focus to go in a widget.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FocusRequest {
    /// Where answering starts, or goes on.
    Start,
    /// The text field that a key typed outside the widget is meant for.
    Typing,
    /// These three also pick the choice, as a key does.
    NextChoice,
    PreviousChoice,
    Choice(usize),
}

#[derive(Clone)]
pub(super) struct FieldState {
    pub(super) id: AskId,
    pub(super) changed: ArcTrigger,
    pub(super) control: NodeRef<Div>,
    /// It is disposed of with the widget that set it.
    pub(super) focus_hook: ArcStoredValue<Option<Callback<FocusRequest, bool>>>,
}

impl FieldState {
    pub(super) fn new(ask: &Ask) -> Self {
        Self {
            id: ask.id.as_str().into(),
            changed: ArcTrigger::new(),
            control: NodeRef::new(),
            focus_hook: ArcStoredValue::default(),
        }
    }
}
