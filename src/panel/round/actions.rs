//! What can be done to a round. Actions also come from timers and late events, which may find the panel gone.

use std::rc::Rc;

use askpanel_core::Answer;
use askpanel_core::internal::{Edit, Ending, Entry, Form, Receipt, Text};
use leptos::prelude::*;

use super::{Round, State};
use crate::browser::focus;
use crate::panel::Phase;
use crate::panel::drafts::Drafts;

impl Round {
    /// The state, while the person may still change or send their answers.
    fn editable(self) -> Option<Rc<State>> {
        let phase = self.phase.try_get_untracked()?;
        self.state.try_get_value().filter(|_| phase != Phase::Sending && !phase.is_finished())
    }

    pub(crate) fn edit(self, index: usize, edit: Edit) {
        let Some(state) = self.editable() else { return };
        let is_change = edit != Edit::Leave;
        state.form.borrow_mut().edit(index, edit);
        state.entry_changed[index].notify();
        if is_change {
            state.keep(index);
            state.changed();
            // These phases offer to send or copy answers that are now out of date.
            if matches!(
                self.phase.get_untracked(),
                Phase::Failed(_) | Phase::Closed(_) | Phase::ConfirmingDecline(_)
            ) {
                self.phase.set(Phase::Open);
            }
        }
    }

    pub(crate) fn submit(self) {
        let Some(state) = self.editable() else { return };
        let result = state.form.borrow_mut().submit(state.tier);
        match result {
            Ok(answers) => self.send(state, answers),
            Err(_) => {
                state.all_changed();
                self.enter(Phase::Blocked);
            }
        }
    }

    pub(crate) fn submit_after(self, settle: fn(&mut Form)) {
        let Some(state) = self.editable() else { return };
        settle(&mut state.form.borrow_mut());
        state.keep_all();
        state.all_changed();
        self.submit();
    }

    /// Declines, but asks first if anything was entered.
    pub(crate) fn decline_all(self, ending: Option<Ending>) {
        let Some(state) = self.editable() else { return self.end(ending) };
        // Esc is easily pressed while a note is being written.
        let is_entered = |entry: &Entry| {
            entry.has_input() || (ending.is_some() && !(entry.note.is_empty() && entry.remarks.is_empty()))
        };
        if state.form.borrow().entries().iter().any(is_entered) {
            self.enter(Phase::ConfirmingDecline(ending));
        } else {
            self.end(ending);
        }
    }

    /// Sends every ask as declined.
    pub(crate) fn end(self, ending: Option<Ending>) {
        let waiting = || {
            self.state
                .try_get_value()
                .filter(|_| ending != Some(Ending::Opened) && untrack(|| self.awaits_link()))
        };
        let Some(state) = self.editable().or_else(waiting) else { return };
        let answers = state.form.borrow().decline_all(ending, state.tier);
        self.send(state, answers);
    }

    /// After a dialog's link was followed, the other side may take minutes, and declining ends the wait.
    pub(crate) fn awaits_link(self) -> bool {
        self.phase() == Phase::Sending
            && self
                .state
                .get_value()
                .outgoing
                .borrow()
                .iter()
                .any(|answer| answer.ending() == Some(Ending::Opened))
    }

    pub(crate) fn retry(self) {
        let Some(state) = self.editable() else { return };
        let answers = state.outgoing.take();
        self.send(state, answers);
    }

    /// Shows answers that were delivered before. Returns whether they belong to this set.
    pub(crate) fn recall(self, answers: &serde_json::Value) -> bool {
        let Some(state) = self.editable() else { return true };
        let Ok(answers) = state.form.borrow_mut().recall(answers, state.tier) else { return false };
        state.outgoing.replace(answers);
        state.drafts.iter().for_each(Drafts::erase);
        self.phase.set(Phase::Sent);
        true
    }

    /// Says that the round was called off. What was entered stays.
    pub(crate) fn close(self, cause: Text) {
        let Some(state) = self.editable() else { return };
        state.outgoing.replace(state.form.borrow().answers_so_far(state.tier));
        self.phase.set(Phase::Closed(cause.into()));
    }

    pub(crate) fn save_draft(self) {
        self.state.try_get_value().iter().flat_map(|state| &state.drafts).for_each(Drafts::save);
    }

    /// Goes back to the form, with focus on `selector`.
    pub(crate) fn reopen(self, selector: &str) {
        self.phase.set(Phase::Open);
        self.focus(selector);
    }

    fn send(self, state: Rc<State>, answers: Vec<Answer>) {
        state.outgoing.replace(answers.clone());
        let Some(channel) = &state.channel else {
            // With no token to tell rounds apart, the same questions would open answered next time.
            state.drafts.iter().filter(|_| state.token.is_none()).for_each(Drafts::confine_to_tab);
            return self.enter(Phase::Copy(Text::CopyDetail));
        };
        self.phase.set(Phase::Sending);
        let attempt = state.attempts.get() + 1;
        state.attempts.set(attempt);
        let delivery = channel(answers, state.submission());
        wasm_bindgen_futures::spawn_local(async move {
            let phase = match delivery.await {
                _ if state.attempts.get() != attempt => return,
                Receipt::Accepted => {
                    state.drafts.iter().for_each(Drafts::erase);
                    Phase::Sent
                }
                Receipt::Invalid(reasons) => {
                    let general = state.form.borrow_mut().refuse(&reasons);
                    state.all_changed();
                    Phase::Refused(general)
                }
                Receipt::Closed(cause) => Phase::Closed(cause),
                Receipt::Failed(cause) => Phase::Failed(cause),
                Receipt::NoWayBack => Phase::Copy(Text::NoWayBack),
            };
            self.enter(phase);
        });
    }

    /// Enters a phase that has a notice, and takes the person to it unless they have moved on.
    fn enter(self, phase: Phase) {
        self.phase.try_set(phase);
        if self.element().is_some_and(|root| focus::is_ours(&root)) {
            self.focus(".ap-notice");
        }
    }
}
