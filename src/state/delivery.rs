//! Sending answers, and taking in what came of it.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use askpanel_core::Answer;
use askpanel_core::internal::{Delivery, Text};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use super::drafts::Drafts;
use super::phase::{Event, Phase};
use super::round::RoundState;
use super::tabs::TabMessage;
use crate::browser::focus;

impl RoundState {
    /// The only place where the phase is set. Returns whether the event could happen.
    pub(super) fn step(&self, event: Event) -> bool {
        let current = self.phase.get_untracked();
        let Some(next) = current.after(event) else { return false };
        if next != current {
            self.phase.set(next);
        }
        true
    }

    /// The same for a phase that has a notice. It takes the person there, unless they have moved on.
    pub(super) fn step_to_notice(&self, event: Event) {
        if self.step(event) {
            self.focus_notice_if(focus::is_ours);
        }
    }

    fn focus_notice_if(&self, may_take_focus: fn(&web_sys::Element) -> bool) {
        if focus::element_of(self.landmarks.root).is_some_and(|root| may_take_focus(&root)) {
            focus::after_render(self.landmarks.notice);
        }
    }

    pub(super) fn with_drafts(&self, act: impl FnOnce(&Drafts)) {
        let drafts = self.connection.get().and_then(|connection| connection.drafts.as_ref());
        if let Some(drafts) = drafts.filter(|_| cfg!(feature = "drafts")) {
            act(drafts);
        }
    }

    pub(super) fn send(self: &Arc<Self>, answers: Vec<Answer>) {
        let Some(connection) = self.connection.get() else { return };
        if !connection.host.can_deliver() {
            return self.show_to_copy(answers);
        }
        if !self.step(Event::SendingBegan(answers.iter().find_map(Answer::ending))) {
            return;
        }
        self.with_drafts(|drafts| {
            self.is_in_doubt.fetch_or(drafts.has_doubt(), Ordering::Relaxed);
            drafts.set_doubt(true);
        });
        self.outgoing.set(answers);
        let attempt = connection.attempts.get() + 1;
        connection.attempts.set(attempt);
        let (delivering, state) = (connection.host.deliver(self.submission()), self.clone());
        spawn_local(async move {
            let delivery = delivering.await;
            let is_latest =
                state.connection.get().is_some_and(|connection| connection.attempts.get() == attempt);
            if is_latest && state.phase.get_untracked().is_sending() {
                state.step_to_notice(Event::SendingEnded(state.take_in(delivery)));
                if !state.is_in_doubt.load(Ordering::Relaxed) {
                    state.with_drafts(|drafts| drafts.set_doubt(false));
                }
            }
        });
    }

    /// News of how the round has ended. The person did nothing, so focus moves only if its place is gone.
    pub(super) fn hear(&self, ending: Delivery) {
        if self.phase.get_untracked().after(Event::Heard(ending.clone())).is_none() {
            return;
        }
        self.step(Event::Heard(self.take_in(ending)));
        match self.phase.get_untracked() {
            Phase::Closed(_) => self.outgoing.set(self.form.read_value().answers_so_far(self.tier())),
            _ => self.focus_notice_if(focus::is_within),
        }
    }

    /// Brings the form and its draft in line with a delivery, and returns what the person is to be told.
    fn take_in(&self, delivery: Delivery) -> Delivery {
        match delivery {
            Delivery::Accepted => self.accept(),
            Delivery::Answered(answers) if self.is_awaiting(&answers) => self.accept(),
            Delivery::Answered(answers) => self.recall(answers),
            Delivery::Refused(problems) => {
                let general = self.form.write_value().refuse(&problems);
                self.show_changes(&self.fields.iter().map(|field| field.id.clone()).collect::<Vec<_>>());
                Delivery::Refused(general)
            }
            Delivery::Failed(cause) if self.is_in_doubt.load(Ordering::Relaxed) => {
                Delivery::Unconfirmed(cause)
            }
            Delivery::Unconfirmed(_) => {
                self.is_in_doubt.store(true, Ordering::Relaxed);
                delivery
            }
            Delivery::Closed(_) | Delivery::Failed(_) | Delivery::NoWayBack => delivery,
        }
    }

    /// Whether these are the answers of the last attempt, and nothing was edited since.
    fn is_awaiting(&self, answers: &Value) -> bool {
        matches!(self.phase.get_untracked(), Phase::Sending { .. } | Phase::Failed(_) | Phase::Unconfirmed(_))
            && self.outgoing_list() == *answers
    }

    fn outgoing_list(&self) -> Value {
        self.outgoing.read_untracked().iter().map(|answer| answer.as_value().clone()).collect()
    }

    fn accept(&self) -> Delivery {
        let answers = self.outgoing_list();
        // Another tab may have changed the form meanwhile, and the summary must show what went.
        self.form.write_value().recall(&answers, self.tier());
        self.with_drafts(|drafts| {
            drafts.erase();
            // Without a token, another tab with the same questions may be another round.
            if self.options.token.is_some() {
                let has_secret = self.request.set.has_secret();
                drafts.tabs().tell(TabMessage::Delivered(if has_secret { Value::Null } else { answers }));
            }
        });
        Delivery::Accepted
    }

    fn recall(&self, answers: Value) -> Delivery {
        // The tab that has delivered erases the shared draft, and what differs must outlast a reload of this one.
        self.with_drafts(Drafts::copy_to_tab);
        let Some(recalled) = self.form.write_value().recall(&answers, self.tier()) else {
            return Delivery::Closed(Text::AlreadyAnswered.into());
        };
        if recalled.unsent.is_empty() {
            self.with_drafts(Drafts::erase);
        }
        self.unsent.set_value(recalled.unsent);
        self.outgoing.set(recalled.answers);
        if let Some(connection) = self.connection.get() {
            connection.host.recalled(self.submission());
        }
        Delivery::Answered(answers)
    }

    fn show_to_copy(&self, answers: Vec<Answer>) {
        if !self.phase.read_untracked().is_editable() {
            return;
        }
        self.outgoing.set(answers);
        // With no token to tell rounds apart, the same questions would open answered next time.
        if self.options.token.is_none() {
            self.with_drafts(Drafts::confine_to_tab);
        }
        self.step_to_notice(Event::ShownToCopy);
    }
}
