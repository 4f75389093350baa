//! What can be done to a round. Each action does nothing in a phase that does not allow it, or once the panel is gone.

use std::rc::Rc;
use std::sync::Arc;

use askpanel_core::form::{AskId, Edit, Form, Input};
use askpanel_core::round::{Delivery, RoundSnapshot};
use askpanel_core::strings::{Message, Text};
use askpanel_core::values::Attachment;
use askpanel_core::{Ending, draft};
use leptos::prelude::*;
use send_wrapper::SendWrapper;

use super::connection::{Attempts, Connection};
use super::crash_backup::CrashBackup;
use super::drafts::DraftStatus;
use super::field::Field;
use super::phase::Event;
use super::round::{Round, RoundState};
use super::row::RowState;
use crate::host::Host;

impl Field {
    pub(crate) fn edit(self, edit: Edit) {
        if let Some(row) = self.row {
            let edit_list =
                |row: Arc<RowState>| row.list.edit(Edit::InRow(row.key, self.position, edit.into()));
            return row.try_get_value().map_or((), edit_list);
        }
        let Some(state) = self.round().editable() else { return };
        let is_change = !edit.is_leave();
        let changed = state.form.write_value().edit(&state.fields[self.position()].id, edit);
        if is_change { state.take_own_edits(&changed) } else { state.show_changes(&changed) }
    }

    /// Adds a file, or says why it is refused.
    pub(crate) fn attach(self, file: Attachment) -> Result<(), Message> {
        let Some(state) = self.round().editable() else { return Ok(()) };
        let edit = state.form.read_value().attaching(&state.fields[self.position()].id, file)?;
        self.edit(edit);
        Ok(())
    }
}

impl Round {
    /// Gives the round its host, and restores its draft. Call this in the browser, once.
    pub fn connect(self, host: Rc<dyn Host>) {
        let state = self.state();
        // What was entered while the request was streaming.
        let mut unsaved = state.entered();
        let keeping = state.options.draft_scope.as_ref().zip(state.parts.drafts);
        let (drafts, restored) = match keeping.map(|(scope, open)| open(self, scope, host.clone())) {
            Some(opened) => {
                unsaved.extend(opened.migrated);
                (Some(opened.drafts), opened.restored)
            }
            None => (None, Vec::new()),
        };
        let backup = CrashBackup::new(state.options.token.as_deref());
        backup.attach_to(state.landmarks.root);
        state.connection.get_or_init(|| {
            SendWrapper::new(Connection { host, drafts, backup, attempts: Attempts::default() })
        });
        state.show_changes(&restored);
        state.keep_entries(&unsaved);
        if let Some(snapshot) = &state.options.snapshot {
            state.apply_snapshot(RoundSnapshot { entries: serde_json::Value::Null, ..snapshot.clone() });
        }
        state.poll_server();
    }

    pub(super) fn editable(self) -> Option<Arc<RoundState>> {
        self.try_state().filter(|state| state.phase.read_untracked().is_editable())
    }

    /// Changes many asks as one edit, so that the host and other tabs hear of it once.
    pub(crate) fn set_inputs(self, inputs: Vec<(Field, Input)>) {
        let Some(state) = self.editable() else { return };
        let set = |(field, input): (Field, Input)| {
            state.form.write_value().edit(&state.fields[field.position()].id, Edit::Set(input))
        };
        // Setting an input takes a Skip back, so one that is there already is left alone.
        let differs = |(field, input): &(Field, Input)| field.entry_untracked().input != *input;
        state.take_own_edits(&inputs.into_iter().filter(differs).flat_map(set).collect::<Vec<_>>());
    }

    pub(crate) fn submit(self) {
        self.submit_after(|_| Vec::new());
    }

    /// `settle` first deals with what blocked the last submit, and returns the asks that it changed.
    pub(crate) fn submit_after(self, settle: fn(&mut Form) -> Vec<AskId>) {
        let Some(state) = self.editable().filter(|state| !state.options.is_streaming) else { return };
        let settled = settle(&mut state.form.write_value());
        if !settled.is_empty() {
            state.take_own_edits(&settled);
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

    /// Declines, but asks first if that would throw something away.
    pub(crate) fn decline_all(self) {
        match self.editable() {
            Some(state) if state.form.read_value().entries().any(|(_, entry)| entry.has_input()) => {
                self.ask_to_decline(None);
            }
            _ => self.send_declined(None),
        }
    }

    /// For a key, which may be a stray one. Only a wait that the person has begun ends without a question.
    pub(crate) fn ask_to_decline(self, ending: Option<Ending>) {
        match self.editable() {
            Some(state) => state.step_to_notice(Event::DeclineQuestioned(ending)),
            None => self.send_declined(ending),
        }
    }

    pub(crate) fn send_declined(self, ending: Option<Ending>) {
        let Some(state) = self.try_state() else { return };
        let answers = state.form.read_value().decline_all(ending, state.tier());
        state.send(answers);
    }

    pub(crate) fn retry(self) {
        if let Some(state) = self.editable() {
            state.send(state.outgoing.get_untracked());
        }
    }

    /// Goes back to the form.
    pub(crate) fn reopen(self) {
        if let Some(state) = self.try_state() {
            state.step(Event::Reopened);
        }
    }

    /// Throws away what an earlier round has left in the form.
    pub(crate) fn start_over(self) {
        let Some(state) = self.editable() else { return };
        state.previous_form.set_value(Some(state.form.get_value()));
        let changed = draft::discard(&mut state.form.write_value());
        state.take_own_edits(&changed);
        state.draft_status.set(DraftStatus::Cleared);
    }

    /// Brings it back, to each ask that has no new entry.
    pub(crate) fn undo_start_over(self) {
        let Some(state) = self.editable() else { return };
        let Some(before) = state.previous_form.write_value().take() else { return };
        let entered = state.entered();
        let cleared = Vec::from_iter(
            state.fields.iter().map(|field| field.id.clone()).filter(|id| !entered.contains(id)),
        );
        let changed = draft::follow(&mut state.form.write_value(), &draft::entries(&before, &cleared));
        state.take_own_edits(&changed);
        state.draft_status.set(DraftStatus::Resumed);
    }

    /// Ends the round without answers. What was entered stays in view, and in its draft.
    pub fn close(self, cause: Text) {
        if let Some(state) = self.try_state() {
            state.show_ending(Delivery::Closed(cause.into()));
        }
    }

    /// Gives up on delivering, where the host can take the panel away.
    pub(crate) fn leave(self) {
        if let Some(connection) = self.try_state().as_ref().and_then(|state| state.connection.get()) {
            connection.host.leave();
        }
    }

    /// Tells a dialect that has a reply for it that the panel is being taken away.
    pub fn dismiss(self) {
        if self.try_state().is_some() && self.capabilities().reply_on_dismissal {
            self.send_declined(Some(Ending::Dismissed));
        }
    }

    /// Writes the draft now.
    pub fn save_draft(self) {
        if let Some(state) = self.try_state() {
            state.with_drafts(|drafts| drafts.save());
        }
    }
}

impl RoundState {
    pub(super) fn entered(&self) -> Vec<AskId> {
        let form = self.form.read_value();
        let entered = form.entries().filter(|(_, entry)| !entry.is_untouched());
        entered.map(|(ask, _)| ask.id.as_str().into()).collect()
    }

    /// For entries that were made before this draft was there.
    pub(super) fn keep_entries(&self, changed: &[AskId]) {
        if !changed.is_empty() {
            self.with_drafts(|drafts| drafts.note_edits(changed));
            self.show_changes(changed);
        }
    }

    fn take_own_edits(&self, changed: &[AskId]) {
        self.with_drafts(|drafts| drafts.note_edits(changed));
        self.take_edits(changed);
    }

    pub(super) fn take_edits_from_elsewhere(&self, changed: &[AskId]) {
        if !changed.is_empty() {
            self.take_edits(changed);
        }
    }

    fn take_edits(&self, changed: &[AskId]) {
        self.show_changes(changed);
        self.step(Event::Edited);
        let answers_so_far = || self.form.read_value().answers_so_far(self.tier());
        if self.phase.get_untracked().is_closed() {
            self.outgoing.set(answers_so_far());
        }
        if let Some(connection) = self.connection.get() {
            connection.host.changed(&answers_so_far);
        }
    }
}
