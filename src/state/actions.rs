//! What can be done to a round. Each action does nothing in a phase that does not allow it, or once the panel is gone.

use std::sync::Arc;

use askpanel_core::Answer;
use askpanel_core::internal::{AskId, Delivery, Edit, Ending, Entry, Form, Text};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use super::drafts::Drafts;
use super::field::Field;
use super::phase::Event;
use super::round::{Round, RoundState};
use crate::browser::focus;

impl Field {
    pub(crate) fn edit(self, edit: Edit) {
        let Some(state) = self.round().editable() else { return };
        let is_change = edit != Edit::Leave;
        let changed = state.form.write_value().edit(&state.fields[self.position()].id, edit);
        state.show_changes(&changed);
        if is_change {
            state.step(Event::Edited);
            state.tell_host();
        }
    }
}

impl Round {
    fn editable(self) -> Option<Arc<RoundState>> {
        self.try_state().filter(|state| state.phase.read_untracked().is_editable())
    }

    pub(crate) fn submit(self) {
        self.submit_after(|_| Vec::new());
    }

    /// `settle` first deals with what blocked the last submit, and returns the asks that it changed.
    pub(crate) fn submit_after(self, settle: fn(&mut Form) -> Vec<AskId>) {
        let Some(state) = self.editable() else { return };
        let settled = settle(&mut state.form.write_value());
        if !settled.is_empty() {
            state.show_changes(&settled);
            state.tell_host();
        }
        let result = state.form.write_value().submit(state.tier());
        match result {
            Ok(answers) => state.send(answers),
            Err(blocked) => {
                state.show_changes(&[blocked.invalid, blocked.open].concat());
                state.step_to_notice(Event::SubmitBlocked);
            }
        }
    }

    /// Declines, but asks first if anything was entered.
    pub(crate) fn decline_all(self, ending: Option<Ending>) {
        // Esc is easily pressed while a note is being written.
        let is_entered = |entry: &Entry| {
            entry.has_input() || (ending.is_some() && !(entry.note.is_empty() && entry.remarks.is_empty()))
        };
        match self.editable() {
            Some(state) if state.form.read_value().entries().any(|(_, entry)| is_entered(entry)) => {
                state.step_to_notice(Event::DeclineQuestioned(ending));
            }
            _ => self.send_declined(ending),
        }
    }

    pub(crate) fn send_declined(self, ending: Option<Ending>) {
        let Some(state) = self.try_state() else { return };
        let answers = state.form.read_value().decline_all(ending, state.tier());
        state.send(answers);
    }

    pub(crate) fn retry(self) {
        if let Some(state) = self.editable() {
            state.send(state.outgoing.get_value());
        }
    }

    /// Goes back to the form.
    pub(crate) fn reopen(self) {
        if let Some(state) = self.try_state() {
            state.step(Event::Reopened);
        }
    }

    /// Tells a dialect that has a reply for it that the panel is being taken away.
    pub fn dismiss(self) {
        if self.try_state().is_some() && self.capabilities().reply_on_dismissal {
            self.send_declined(Some(Ending::Dismissed));
        }
    }

    /// Shows answers that were delivered before, if the form is still open. Returns `false` if they do not belong to this set.
    pub fn recall(self, answers: &Value) -> bool {
        let Some(state) = self.editable() else { return true };
        let Ok(answers) = state.form.write_value().recall(answers, state.tier()) else { return false };
        state.outgoing.set_value(answers);
        state.with_drafts(Drafts::erase);
        state.step(Event::Recalled)
    }

    /// Says that the round was called off. What was entered stays.
    pub fn call_off(self, cause: Text) {
        if let Some(state) = self.try_state().filter(|state| state.step(Event::CalledOff(cause))) {
            state.outgoing.set_value(state.form.read_value().answers_so_far(state.tier()));
        }
    }

    /// Writes the draft now, without waiting for a pause in typing.
    pub fn save_draft(self) {
        if let Some(state) = self.try_state() {
            state.with_drafts(Drafts::save);
        }
    }
}

impl RoundState {
    /// The only place where the phase is set. Returns whether the event could happen.
    fn step(&self, event: Event) -> bool {
        let current = self.phase.get_untracked();
        let Some(next) = current.after(event) else { return false };
        if next != current {
            self.phase.set(next);
        }
        true
    }

    /// The same for a phase that has a notice. It takes the person there, unless they have moved on.
    fn step_to_notice(&self, event: Event) {
        if self.step(event)
            && focus::element_of(self.landmarks.root).is_some_and(|root| focus::is_ours(&root))
        {
            focus::after_render(self.landmarks.notice);
        }
    }

    fn with_drafts(&self, act: fn(&Drafts)) {
        if let Some(drafts) = self.connection.get().and_then(|connection| connection.drafts.as_ref()) {
            act(drafts);
        }
    }

    fn tell_host(&self) {
        self.with_drafts(Drafts::save_soon);
        if let Some(connection) = self.connection.get() {
            connection.host.changed(&|| self.form.read_value().answers_so_far(self.tier()));
        }
    }

    fn send(self: &Arc<Self>, answers: Vec<Answer>) {
        let Some(connection) = self.connection.get() else { return };
        if !connection.host.can_deliver() {
            return self.show_to_copy(answers);
        }
        if !self.step(Event::SendingBegan(answers.iter().find_map(Answer::ending))) {
            return;
        }
        self.outgoing.set_value(answers);
        let attempt = connection.attempts.get() + 1;
        connection.attempts.set(attempt);
        let (delivering, state) = (connection.host.deliver(self.submission()), self.clone());
        spawn_local(async move {
            let delivery = delivering.await;
            if state.connection.get().is_some_and(|connection| connection.attempts.get() == attempt) {
                state.end_sending(delivery);
            }
        });
    }

    fn end_sending(&self, mut delivery: Delivery) {
        match &mut delivery {
            Delivery::Accepted => self.with_drafts(Drafts::erase),
            Delivery::Refused(problems) => {
                *problems = self.form.write_value().refuse(problems);
                self.show_changes(&self.fields.iter().map(|field| field.id.clone()).collect::<Vec<_>>());
            }
            Delivery::Closed(_) | Delivery::Failed(_) | Delivery::NoWayBack => {}
        }
        self.step_to_notice(Event::SendingEnded(delivery));
    }

    fn show_to_copy(&self, answers: Vec<Answer>) {
        if !self.phase.read_untracked().is_editable() {
            return;
        }
        self.outgoing.set_value(answers);
        // With no token to tell rounds apart, the same questions would open answered next time.
        if self.options.token.is_none() {
            self.with_drafts(Drafts::confine_to_tab);
        }
        self.step_to_notice(Event::ShownToCopy);
    }
}
