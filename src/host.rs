//! The boundary between a panel and whatever shows it.

use std::pin::Pin;
use std::sync::Arc;

use askpanel_core::round::{Delivery, RoundSnapshot};
use askpanel_core::{Answer, AskSet};
use serde_json::Value;

/// What a page provides to a panel: delivery, a place for drafts, and an ear for changes.
///
/// `<AskPanel>` implements it in Rust. The page, the element and the chat widget do through `Host` in
/// `www/host.ts`.
pub trait Host {
    /// Sends the answers once, and tells what the reply was. The future may outlive the panel.
    fn deliver(&self, submission: Submission) -> HostFuture<Delivery>;

    /// Gives the page the answers that the server has taken. If this fails, a retry sends nothing again.
    fn hand_over(&self, _submission: Submission) -> HostFuture<Delivery> {
        ready(Delivery::Accepted)
    }

    /// If not, the answers are shown to copy.
    fn can_deliver(&self) -> bool {
        true
    }

    /// Waits until the round's server may be asked again. `false` if it never may, or once the host is dropped.
    fn wait_to_poll(&self) -> HostFuture<bool> {
        ready(false)
    }

    /// Asks how the round stands. With `may_hold`, the server may keep its reply until it has news.
    fn fetch_snapshot(&self, _may_hold: bool) -> HostFuture<Option<RoundSnapshot>> {
        ready(None)
    }

    /// Gives entries to a server that keeps the draft, and returns the round's new revision.
    fn save_entries(&self, _entries: &Value) -> HostFuture<Option<u64>> {
        ready(None)
    }

    /// Withdraws the round, so that its agent asks in its own dialog. See `RoundOptions::can_hand_back`.
    fn hand_back(&self) -> HostFuture<Option<RoundSnapshot>> {
        ready(None)
    }

    /// Hears that the panel shows answers which another has delivered.
    fn answered_elsewhere(&self, _submission: Submission) {}

    /// Takes the panel away, as the person has given up on delivering. See `RoundOptions::can_leave`.
    fn leave(&self) {}

    /// A draft from the host's own store, which stands beside `localStorage` for frames that have none.
    fn load_draft(&self, _key: &str) -> Option<String> {
        None
    }

    /// Stores a draft there, or with `None` erases it. Returns whether the host keeps it.
    fn save_draft(&self, _key: &str, _draft: Option<&str>) -> bool {
        false
    }

    /// Hears of each change. The answers so far are worked out only if it asks for them.
    fn changed(&self, _answers_so_far: &dyn Fn() -> Vec<Answer>) {}
}

/// What a host has begun.
pub type HostFuture<T> = Pin<Box<dyn Future<Output = T>>>;

pub(crate) fn ready<T: 'static>(value: T) -> HostFuture<T> {
    Box::pin(std::future::ready(value))
}

/// A finished form.
pub struct Submission {
    /// What was asked.
    pub set: Arc<AskSet>,
    /// One for each ask, in order.
    pub answers: Vec<Answer>,
    /// `{token, answers}`, and `reply` unless the request is an AskSet. As text, which keeps every digit.
    pub json: String,
}
