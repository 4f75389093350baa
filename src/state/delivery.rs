//! Sending answers, and finding out what is true of them when a reply leaves doubt.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use askpanel_core::round::{Delivery, RoundEvent, RoundStatus};
use askpanel_core::strings::Text;
use askpanel_core::{Answer, Problem, Status};
use askpanel_ui::browser::{focus, timer};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use super::drafts::Drafts;
use super::phase::{Event, Phase};
use super::round::RoundState;

/// A post whose connection broke may still be on its way to the disk.
const SETTLE_MS: u64 = 1000;

fn as_list(answers: &[Answer]) -> Value {
    answers.iter().map(|answer| answer.as_value().clone()).collect()
}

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

    pub(super) fn focus_notice_if(&self, may_take_focus: fn(&web_sys::Element) -> bool) {
        if focus::element_of(self.landmarks.root).is_some_and(|root| may_take_focus(&root)) {
            focus::after_render(self.landmarks.notice);
        }
    }

    pub(super) fn with_drafts(&self, act: impl FnOnce(&dyn Drafts)) {
        if let Some(drafts) = self.connection.get().and_then(|connection| connection.drafts.as_deref()) {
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
            self.is_unconfirmed.fetch_or(drafts.has_unconfirmed_attempt(), Ordering::Relaxed);
            drafts.set_unconfirmed(true);
            // A receipt may bring the draft back, which must then have the last edits.
            if self.snapshot.read_untracked().expects_receipt {
                drafts.save();
            }
        });
        self.outgoing.set(answers.clone());
        let (attempt, state) = (connection.attempts.begin(), self.clone());
        let is_taken = connection.attempts.taken.borrow().as_ref() == Some(&answers);
        let delivering = (!is_taken).then(|| connection.host.deliver(self.submission()));
        connection.attempts.tried.borrow_mut().retain(|tried| *tried != answers);
        connection.attempts.tried.borrow_mut().push(answers);
        spawn_local(async move {
            let delivery = match delivering {
                Some(delivering) => state.confirmed(delivering.await, attempt).await,
                None => Delivery::Accepted,
            };
            state.conclude(delivery, attempt).await;
        });
    }

    fn is_latest(&self, attempt: usize) -> bool {
        self.connection.get().is_some_and(|connection| connection.attempts.count.get() == attempt)
    }

    /// What a reply comes to, once the server was asked about any doubt in it.
    async fn confirmed(self: &Arc<Self>, delivery: Delivery, attempt: usize) -> Delivery {
        let is_open =
            async || self.is_latest(attempt) && self.fetch_status().await == Some(RoundStatus::Open);
        let delivery = match delivery {
            // Something on the way has spoken for the server.
            Delivery::Closed(_) if is_open().await => Delivery::Failed(Text::FailedNetwork.into()),
            Delivery::Unconfirmed(cause) if is_open().await => {
                timer::sleep(SETTLE_MS).await;
                if is_open().await { Delivery::Failed(cause) } else { Delivery::Unconfirmed(cause) }
            }
            Delivery::Accepted | Delivery::Answered(_) => return delivery,
            delivery => delivery,
        };
        let (ending, is_presumed) =
            self.snapshot.with_untracked(|snapshot| (snapshot.ending(), snapshot.is_presumed));
        if matches!(delivery, Delivery::Unconfirmed(_) | Delivery::MayYetArrive(_)) && is_presumed {
            self.is_unconfirmed.store(true, Ordering::Relaxed);
        }
        ending.unwrap_or(delivery)
    }

    /// If the round's answers are those of any attempt from here, that attempt has succeeded, and the page gets them.
    async fn conclude(self: Arc<Self>, mut delivery: Delivery, attempt: usize) {
        let Some(connection) = self.connection.get().filter(|_| self.is_latest(attempt)) else { return };
        let own = match &delivery {
            Delivery::Accepted => Some(self.outgoing.get_untracked()),
            Delivery::Answered(list) => {
                connection.attempts.tried.borrow().iter().find(|tried| as_list(tried) == *list).cloned()
            }
            _ => None,
        };
        if let Some(answers) = own {
            connection.attempts.taken.replace(Some(answers.clone()));
            let handed = connection.host.hand_over(self.submission_of(answers)).await;
            if handed != Delivery::Accepted {
                delivery = handed;
            }
        }
        if !self.is_latest(attempt) {
            return;
        }
        if self.phase.get_untracked().is_sending() {
            self.step_to_notice(Event::SendingEnded(self.apply_delivery(delivery)));
            if !self.is_unconfirmed.load(Ordering::Relaxed) {
                self.with_drafts(|drafts| drafts.set_unconfirmed(false));
            }
        } else {
            self.show_ending(delivery);
        }
    }

    /// News of how the round has ended. It may come though the reply to a delivery never does.
    pub(super) fn on_round_ended(self: &Arc<Self>, ending: Delivery) {
        let attempts = self.connection.get().map(|connection| &connection.attempts);
        match attempts.filter(|attempts| !attempts.tried.borrow().is_empty()) {
            Some(attempts) if attempts.are_taken() => {}
            Some(attempts) if matches!(ending, Delivery::Answered(_)) => {
                spawn_local(self.clone().conclude(ending, attempts.begin()))
            }
            _ => self.show_ending(ending),
        }
    }

    /// The person did nothing, so focus moves only if its place is gone.
    pub(super) fn show_ending(&self, ending: Delivery) {
        if self.phase.get_untracked().after(Event::RoundEnded(ending.clone())).is_some() {
            self.step(Event::RoundEnded(self.apply_delivery(ending)));
            self.focus_notice_if(focus::is_within);
        }
    }

    /// Brings the form and its draft in line with a delivery, and returns what the person is to be told.
    fn apply_delivery(&self, delivery: Delivery) -> Delivery {
        match delivery {
            Delivery::Accepted => self.accept(),
            Delivery::Answered(answers) if self.is_awaiting(&answers) => self.accept(),
            Delivery::Answered(answers) => self.show_delivered(answers),
            Delivery::Refused(problems) => self.show_refusal(&problems),
            Delivery::Failed(cause) if self.is_unconfirmed.load(Ordering::Relaxed) => {
                Delivery::Unconfirmed(cause)
            }
            Delivery::Unconfirmed(_) | Delivery::MayYetArrive(_) => {
                self.is_unconfirmed.store(true, Ordering::Relaxed);
                delivery
            }
            Delivery::Closed(_) => {
                self.with_drafts(|drafts| drafts.save());
                // What is offered to copy is the form's, unless that is what was being sent.
                let has_answers =
                    self.outgoing.read_untracked().iter().any(|answer| answer.status() == Status::Answered);
                if !(has_answers && self.phase.get_untracked().is_sending()) {
                    self.outgoing.set(self.form.read_value().answers_so_far(self.tier()));
                }
                delivery
            }
            Delivery::Failed(_) | Delivery::Undeliverable => delivery,
        }
    }

    /// Puts problems beside their asks, and returns a refusal with those that name none.
    pub(super) fn show_refusal(&self, problems: &[Problem]) -> Delivery {
        let general = self.form.write_value().refuse(problems);
        self.show_changes(&Vec::from_iter(self.fields.iter().map(|field| field.id.clone())));
        Delivery::Refused(general)
    }

    /// Whether these are the answers of the last attempt, and nothing was edited since.
    fn is_awaiting(&self, answers: &Value) -> bool {
        matches!(self.phase.get_untracked(), Phase::Sending { .. } | Phase::Failed(_) | Phase::Unconfirmed(_))
            && as_list(&self.outgoing.read_untracked()) == *answers
    }

    /// A receipt may ask for the answers again, and a form that has been delivered is empty.
    fn keep_previous_form(&self) {
        self.previous_form.set_value(Some(self.form.get_value()));
    }

    fn accept(&self) -> Delivery {
        let answers = as_list(&self.outgoing.read_untracked());
        self.keep_previous_form();
        self.snapshot.update(|snapshot| {
            let event = RoundEvent::Answer { expects_receipt: snapshot.expects_receipt };
            snapshot.status = snapshot.status.after(event).unwrap_or(snapshot.status);
        });
        // Another tab may have changed the form meanwhile, and the summary must show what went.
        self.form.write_value().show_delivered(&answers, self.tier());
        self.with_drafts(|drafts| {
            drafts.erase();
            // Without a token, another tab with the same questions may be another round.
            if self.options.token.is_some() {
                let has_secret = self.request.set.has_secret();
                drafts.tell_tabs_of_delivery(if has_secret { Value::Null } else { answers });
            }
        });
        Delivery::Accepted
    }

    fn show_delivered(&self, answers: Value) -> Delivery {
        // The tab that has delivered erases the shared draft, and what differs must outlast a reload of this one.
        self.with_drafts(|drafts| drafts.copy_to_tab());
        self.keep_previous_form();
        let Some(delivered) = self.form.write_value().show_delivered(&answers, self.tier()) else {
            return Delivery::Closed(Text::AlreadyAnswered.into());
        };
        if delivered.unsent.is_empty() {
            self.with_drafts(|drafts| drafts.erase());
        }
        self.unsent.set_value(delivered.unsent);
        self.outgoing.set(delivered.answers);
        if let Some(connection) = self.connection.get() {
            connection.host.answered_elsewhere(self.submission());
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
            self.with_drafts(|drafts| drafts.confine_to_tab());
        }
        self.step_to_notice(Event::ShownToCopy);
    }
}
