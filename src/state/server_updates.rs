//! Following a round through its life, by what its server says of it.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

use askpanel_core::round::{RoundEvent, RoundSnapshot, RoundStatus, read_refusal};
use askpanel_ui::browser::focus;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use super::phase::{Event, Phase};
use super::round::{Round, RoundState};
use crate::host::{Host, HostFuture};

impl Round {
    /// Takes in how the round stands, where that was learnt without asking its host.
    pub fn apply_snapshot(self, snapshot: RoundSnapshot) {
        if let Some(state) = self.try_state() {
            state.apply_snapshot(snapshot);
        }
    }

    /// Has the agent ask in its own dialog. Returns whether the server has answered.
    pub(crate) async fn hand_back(self) -> bool {
        let handing = self.try_state().and_then(|state| Some(state.connection.get()?.host.hand_back()));
        let Some(handing) = handing else { return false };
        handing.await.map(|snapshot| self.apply_snapshot(snapshot)).is_some()
    }
}

/// What the host has begun, while the panel is there and wants news. Waiting must not keep a panel alive.
fn begin<T>(state: &Weak<RoundState>, call: fn(&dyn Host) -> HostFuture<T>) -> Option<HostFuture<T>> {
    let state = state.upgrade()?;
    let (connection, snapshot) = (state.connection.get()?, state.snapshot.read_untracked());
    // A server that seemed gone may only have been out of reach.
    let has_ended = snapshot.status.is_final() && !snapshot.is_presumed;
    let is_over = has_ended || (connection.attempts.are_taken() && !snapshot.expects_receipt);
    (!is_over).then(|| call(connection.host.as_ref()))
}

impl RoundState {
    pub(super) fn poll_server(self: &Arc<Self>) {
        let state = Arc::downgrade(self);
        let take_turn = async move || {
            begin(&state, |host| host.wait_to_poll())?.await.then_some(())?;
            if let Some(snapshot) = begin(&state, |host| host.fetch_snapshot(true))?.await {
                state.upgrade()?.apply_snapshot(snapshot);
            }
            Some(())
        };
        spawn_local(async move { while take_turn().await.is_some() {} });
    }

    /// What the server says now, if anything.
    pub(super) async fn fetch_status(self: &Arc<Self>) -> Option<RoundStatus> {
        let snapshot = self.connection.get()?.host.fetch_snapshot(false).await?;
        let status = snapshot.status;
        self.apply_snapshot(snapshot);
        Some(status)
    }

    pub(super) fn apply_snapshot(self: &Arc<Self>, news: RoundSnapshot) {
        let known = self.snapshot.get_untracked();
        // A panel that slept may hear of that only once the round has its next answers.
        let is_asked_again = news.reopened > known.reopened;
        let Some(mut news) = reconcile(&known, news) else { return };
        if is_asked_again {
            self.ask_again(&news);
        } else if news.status == RoundStatus::Open && known.is_presumed {
            self.step(Event::ServerReturned);
        }
        if !self.phase.get_untracked().is_delivered() && !news.is_presumed && !is_asked_again {
            self.with_drafts(|drafts| self.take_edits_from_elsewhere(&drafts.follow(&news)));
        }
        news.entries = Value::Null;
        // askpanel's own server knows for sure that it has no answers.
        if matches!(news.status, RoundStatus::Closed(_)) && news.revision > 0 && !news.is_presumed {
            self.is_unconfirmed.store(false, Ordering::Relaxed);
        } else if news.status != RoundStatus::Open && !self.phase.get_untracked().is_sending() {
            self.with_drafts(|drafts| {
                _ = self.is_unconfirmed.fetch_or(drafts.has_unconfirmed_attempt(), Ordering::Relaxed)
            });
        }
        if news.status != known.status && self.phase.get_untracked().is_delivered() {
            self.focus_notice_if(focus::is_within);
        }
        let ending = news.ending();
        self.snapshot.set(news);
        ending.into_iter().for_each(|ending| self.on_round_ended(ending));
    }

    /// The asker has turned the answers down. The form is back as it was, with the asker's errors.
    fn ask_again(&self, news: &RoundSnapshot) {
        let was_sent_from_here = self.phase.get_untracked() == Phase::Sent;
        self.connection.get().iter().for_each(|connection| connection.attempts.forget());
        self.is_unconfirmed.store(false, Ordering::Relaxed);
        self.unsent.set_value(Vec::new());
        let errors = [&news.receipt["message"]].into_iter().filter(|message| *message != "");
        let errors = errors.chain(news.receipt["errors"].as_array().into_iter().flatten()).cloned().collect();
        if let Some(form) = self.previous_form.write_value().take() {
            self.form.set_value(form);
        }
        if !was_sent_from_here {
            self.with_drafts(|drafts| drafts.restore_from(news));
        }
        self.step(Event::AskedAgain(self.show_refusal(&read_refusal(&errors, &self.request.set))));
        self.focus_notice_if(focus::is_within);
    }
}

/// How the round stands after some news. `None` if that is older than what is known.
fn reconcile(known: &RoundSnapshot, news: RoundSnapshot) -> Option<RoundSnapshot> {
    match news.status {
        RoundStatus::Closed(closure) if news.is_presumed => {
            let status = known.status.after(RoundEvent::Close(closure))?;
            Some(RoundSnapshot { status, is_presumed: true, receipt: Value::Null, ..known.clone() })
        }
        _ if (1..known.revision).contains(&news.revision) => None,
        _ if known.is_presumed || known.status == RoundStatus::Open => Some(news),
        RoundStatus::Open => (news.reopened > known.reopened).then_some(news),
        _ if matches!(known.status, RoundStatus::Closed(_)) => None,
        _ => Some(news),
    }
}

#[cfg(test)]
mod tests {
    use askpanel_core::round::Closure;

    use super::*;

    fn snapshot(status: RoundStatus, revision: u64, is_presumed: bool) -> RoundSnapshot {
        RoundSnapshot { status, revision, is_presumed, ..RoundSnapshot::default() }
    }

    #[test]
    fn no_news_leads_out_of_closed_unless_it_was_only_presumed() {
        let gone = RoundStatus::Closed(Closure::AskerGone);
        for (status, _) in RoundStatus::ALL {
            assert_eq!(reconcile(&snapshot(gone, 2, false), snapshot(status, 3, false)), None);
            assert_eq!(
                reconcile(&snapshot(gone, 2, true), snapshot(status, 3, false)).unwrap().status,
                status
            );
        }
    }

    #[test]
    fn a_server_that_goes_before_its_receipt_has_failed() {
        let gone = snapshot(RoundStatus::Closed(Closure::AskerGone), 0, true);
        let after =
            |status| reconcile(&snapshot(status, 2, false), gone.clone()).map(|snapshot| snapshot.status);
        assert_eq!(
            [RoundStatus::AwaitingReceipt, RoundStatus::Done].map(after),
            [Some(RoundStatus::Failed), None]
        );
    }
}
