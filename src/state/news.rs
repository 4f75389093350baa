//! Following a round through its life, by what its server says of it.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

use askpanel_core::internal::{AskId, Delivery, RoundEvent, RoundStatus, Standing, draft, read_refusal};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use super::phase::{Event, Phase};
use super::round::{Round, RoundState};
use crate::browser::focus;
use crate::host::{Host, Later};

impl Round {
    /// Takes in how the round stands, where that was learnt without asking its host.
    pub fn hear(self, standing: Standing) {
        if let Some(state) = self.try_state() {
            state.hear(standing);
        }
    }

    /// Has the agent ask in its own dialog. Returns whether the server has answered.
    pub(crate) async fn hand_back(self) -> bool {
        let handing = self.try_state().and_then(|state| Some(state.connection.get()?.host.hand_back()));
        let Some(handing) = handing else { return false };
        handing.await.map(|standing| self.hear(standing)).is_some()
    }
}

/// What the host has begun, while the panel is there and wants news. Waiting must not keep a panel alive.
fn begin<T>(state: &Weak<RoundState>, call: fn(&dyn Host) -> Later<T>) -> Option<Later<T>> {
    let state = state.upgrade()?;
    let (connection, standing) = (state.connection.get()?, state.standing.read_untracked());
    let is_over = match connection.attempts.are_taken() {
        true => !standing.expects_receipt || (standing.status.is_final() && !standing.is_presumed),
        // A server that seemed gone may only have been out of reach.
        false => standing.status.is_final() && !standing.is_presumed,
    };
    (!is_over).then(|| call(connection.host.as_ref()))
}

impl RoundState {
    pub(super) fn watch(self: &Arc<Self>) {
        let state = Arc::downgrade(self);
        let take_turn = async move || {
            begin(&state, |host| host.next_turn())?.await.then_some(())?;
            if let Some(standing) = begin(&state, |host| host.ask(true))?.await {
                state.upgrade()?.hear(standing);
            }
            Some(())
        };
        spawn_local(async move { while take_turn().await.is_some() {} });
    }

    /// What the server says now, if anything.
    pub(super) async fn ask(self: &Arc<Self>, may_hold: bool) -> Option<RoundStatus> {
        let standing = self.connection.get()?.host.ask(may_hold).await?;
        let status = standing.status;
        self.hear(standing);
        Some(status)
    }

    pub(super) fn hear(self: &Arc<Self>, news: Standing) {
        let known = self.standing.get_untracked();
        // A panel that slept may hear of that only once the round has its next answers.
        let is_asked_again = news.reopened > known.reopened;
        let Some(mut news) = reconcile(&known, news) else { return };
        if is_asked_again {
            self.ask_again(&news);
        } else if news.status == RoundStatus::Open && known.is_presumed {
            self.step(Event::ServerReturned);
        }
        if cfg!(feature = "served")
            && !self.phase.get_untracked().is_delivered()
            && !news.is_presumed
            && !is_asked_again
        {
            self.with_drafts(|drafts| self.take_edits_from_elsewhere(&drafts.follow(&news)));
        }
        news.entries = Value::Null;
        // askpanel's own server knows for sure that it has no answers.
        if matches!(news.status, RoundStatus::Closed(_)) && news.revision > 0 && !news.is_presumed {
            self.is_in_doubt.store(false, Ordering::Relaxed);
        } else if news.status != RoundStatus::Open && !self.phase.get_untracked().is_sending() {
            self.with_drafts(|drafts| _ = self.is_in_doubt.fetch_or(drafts.has_doubt(), Ordering::Relaxed));
        }
        if news.status != known.status && self.phase.get_untracked().is_delivered() {
            self.focus_notice_if(focus::is_within);
        }
        let ending = news.ending();
        self.standing.set(news);
        ending.into_iter().for_each(|ending| self.hear_ending(ending));
    }

    /// The asker has turned the answers down. The form is back as it was, with the asker's errors.
    fn ask_again(&self, news: &Standing) {
        let was_sent_from_here = self.phase.get_untracked() == Phase::Sent;
        self.connection.get().iter().for_each(|connection| connection.attempts.forget());
        self.is_in_doubt.store(false, Ordering::Relaxed);
        self.unsent.set_value(Vec::new());
        let errors = [&news.receipt["message"]].into_iter().filter(|message| *message != "");
        let errors = errors.chain(news.receipt["errors"].as_array().into_iter().flatten()).cloned().collect();
        let general = {
            let mut form = self.form.write_value();
            self.form_aside.write_value().take().into_iter().for_each(|aside| *form = aside);
            if cfg!(feature = "served") && !was_sent_from_here {
                draft::follow(&mut form, &news.entries);
            }
            form.refuse(&read_refusal(&errors, &self.request.set))
        };
        self.show_changes(&Vec::<AskId>::from_iter(self.fields.iter().map(|field| field.id.clone())));
        self.step(Event::AskedAgain(Delivery::Refused(general)));
        self.focus_notice_if(focus::is_within);
    }
}

/// How the round stands after some news. `None` if that is older than what is known.
fn reconcile(known: &Standing, news: Standing) -> Option<Standing> {
    match news.status {
        RoundStatus::Closed(closure) if news.is_presumed => {
            let status = known.status.after(RoundEvent::Close(closure))?;
            Some(Standing { status, is_presumed: true, receipt: Value::Null, ..known.clone() })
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
    use askpanel_core::internal::Closure;

    use super::*;

    fn standing(status: RoundStatus, revision: u64, is_presumed: bool) -> Standing {
        Standing { status, revision, is_presumed, ..Standing::default() }
    }

    #[test]
    fn no_news_leads_out_of_closed_unless_it_was_only_presumed() {
        let gone = RoundStatus::Closed(Closure::AskerGone);
        for (status, _) in RoundStatus::ALL {
            assert_eq!(reconcile(&standing(gone, 2, false), standing(status, 3, false)), None);
            assert_eq!(
                reconcile(&standing(gone, 2, true), standing(status, 3, false)).unwrap().status,
                status
            );
        }
    }

    #[test]
    fn a_server_that_goes_before_its_receipt_has_failed() {
        let gone = standing(RoundStatus::Closed(Closure::AskerGone), 0, true);
        let after =
            |status| reconcile(&standing(status, 2, false), gone.clone()).map(|standing| standing.status);
        assert_eq!(
            [RoundStatus::AwaitingReceipt, RoundStatus::Done].map(after),
            [Some(RoundStatus::Failed), None]
        );
    }
}
