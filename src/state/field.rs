//! One ask of a round, or of a row in one of its lists.

use std::sync::Arc;

use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::strings::Message;
use askpanel_core::{Ask, AskSet};
use askpanel_ui::Locale;
use askpanel_ui::browser::{focus, timer};
use leptos::html::{Div, ElementType};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::field_state::{FieldState, FocusRequest};
use super::round::Round;
use super::row::RowState;

/// All that a widget needs to show its ask's entry, and to report what the person does.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(super) round: Round,
    /// Among the asks of the round, or of its row.
    pub(super) position: usize,
    pub(super) row: Option<StoredValue<Arc<RowState>>>,
}

impl Round {
    pub(crate) fn field_at(self, position: usize) -> Field {
        Field { round: self, position, row: None }
    }

    pub(crate) fn field(self, id: &str) -> Option<Field> {
        Some(self.field_at(self.state().form.read_value().position(id)?))
    }
}

impl Field {
    pub(crate) fn round(self) -> Round {
        self.round
    }

    pub(crate) fn position(self) -> usize {
        self.position
    }

    pub(crate) fn is_in_row(self) -> bool {
        self.row.is_some()
    }

    /// The set that its ask is in: the round's, or the items of its list.
    pub(crate) fn ask_set(self) -> Arc<AskSet> {
        self.row.map_or_else(|| self.round.ask_set(), |row| row.read_value().items.clone())
    }

    /// `None` once its panel or its row is gone.
    fn try_state(self) -> Option<FieldState> {
        match self.row {
            Some(row) => Some(row.try_get_value()?.fields[self.position].clone()),
            None => Some(self.round.try_state()?.fields[self.position].clone()),
        }
    }

    pub(crate) fn with_ask<T>(self, read: impl FnOnce(&Ask) -> T) -> T {
        read(&self.ask_set().asks()[self.position])
    }

    /// Reads the entry, and tracks changes to it alone.
    pub(crate) fn with_entry<T>(self, read: impl FnOnce(&Entry) -> T) -> T {
        let (mut read, mut result) = (Some(read), None);
        self.visit_entry(&mut |entry| result = read.take().map(|read| read(entry)));
        result.expect("an entry is visited once")
    }

    /// It is compiled once for all that read an entry.
    fn visit_entry(self, visit: &mut dyn FnMut(&Entry)) {
        let empty = Entry::default();
        if let Some(row) = self.row {
            return row.get_value().with_row(&mut |row| {
                visit(row.and_then(|row| row.entry_at(self.position)).unwrap_or(&empty))
            });
        }
        let state = self.round.state();
        let field = &state.fields[self.position];
        field.changed.track();
        visit(state.form.read_value().entry(&field.id).unwrap_or(&empty))
    }

    /// The entry as it is now, for a view that does not follow it.
    pub(crate) fn entry_untracked(self) -> Entry {
        untrack(|| self.with_entry(Entry::clone))
    }

    /// Reads what the widget is to show: the input, or until there is one, what the ask proposes.
    pub(crate) fn with_input<T>(self, read: impl FnOnce(&Input) -> T) -> T {
        self.with_ask(|ask| self.with_entry(|entry| read(entry.shown(ask))))
    }

    /// The same as it is now, for a view that does not follow it.
    pub(crate) fn shown_input(self) -> Input {
        untrack(|| self.with_input(Input::clone))
    }

    /// Whether the option at a position is picked now.
    pub(crate) fn is_picked(self, position: usize) -> bool {
        untrack(|| self.with_input(|input| input.picks().binary_search(&position).is_ok()))
    }

    /// Whether its `when` hides it. It is tracked.
    pub(crate) fn is_hidden(self) -> bool {
        if let Some(row) = self.row {
            let mut is_hidden = self.with_ask(Ask::is_conditional);
            row.get_value().with_row(&mut |row| {
                row.into_iter().for_each(|row| is_hidden = row.form().is_hidden(self.position))
            });
            return is_hidden;
        }
        self.round.track_visibility();
        self.round.state().form.read_value().is_hidden(self.position)
    }

    pub(crate) fn set_input(self, input: Input) {
        self.edit(Edit::Set(input));
    }

    /// Whether an error shows beside it.
    pub(crate) fn has_error(self) -> bool {
        self.with_entry(|entry| entry.fault().is_some() || !entry.refusals.is_empty())
    }

    /// The agent's guess, if it is a valid answer.
    pub(crate) fn suggestion(self) -> Option<Input> {
        self.with_ask(|ask| ask.suggestion().cloned())
    }

    pub(crate) fn locale(self) -> Locale {
        self.round.locale()
    }

    pub(crate) fn say(self, message: impl Into<Message>) -> String {
        self.locale().say(message)
    }

    /// The element id of a part of this ask. It holds nothing from the request.
    pub(crate) fn id(self, part: &str) -> String {
        match self.row.map(|row| row.get_value()) {
            Some(row) => row.list.id(&format!("{}-{}-{part}", row.key, self.position)),
            None => format!("ap{}-{}-{part}", self.round.state().number, self.position),
        }
    }

    /// The ids of what a screen reader should read after the prompt.
    pub(crate) fn described_by(self) -> String {
        ["help", "hint", "error"].map(|part| self.id(part)).join(" ")
    }

    /// The `aria-invalid` of a text field.
    pub(crate) fn aria_invalid(self) -> Option<&'static str> {
        self.has_error().then_some("true")
    }

    /// The box around the widget.
    pub(crate) fn control(self) -> NodeRef<Div> {
        self.try_state().map(|state| state.control).unwrap_or_default()
    }

    /// Says how this ask's widget takes focus. The hook returns whether it has what was asked for.
    pub(crate) fn on_focus_request(self, hook: impl Fn(FocusRequest) -> bool + Send + Sync + 'static) {
        let hook = Callback::new(hook);
        self.try_state().into_iter().for_each(|state| state.focus_hook.set_value(Some(hook)));
    }

    /// The hook of a widget that is one text field.
    pub(crate) fn type_into<E>(self, text_field: NodeRef<E>)
    where
        E: ElementType<Output: JsCast + Clone + 'static> + 'static,
    {
        self.on_focus_request(move |request| {
            matches!(request, FocusRequest::Start | FocusRequest::Typing)
                && focus::now(focus::element_of(text_field))
        });
    }

    /// Asks the widget to take focus now, and returns whether it did.
    pub(crate) fn request_focus(self, request: FocusRequest) -> bool {
        let hook = self.try_state().and_then(|state| state.focus_hook.get_value());
        hook.and_then(|hook| hook.try_run(request)).unwrap_or(false)
    }

    /// Takes the person to the widget, once pending changes are in the DOM.
    pub(crate) fn focus(self) {
        timer::after_render(move || {
            self.request_focus(FocusRequest::Start);
        });
    }
}
