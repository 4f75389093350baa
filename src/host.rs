//! The boundary between a panel and whatever shows it.

use std::pin::Pin;
use std::sync::Arc;

use askpanel_core::internal::Delivery;
use askpanel_core::{Answer, AskSet};

/// What a page provides to a panel: delivery, a place for drafts, and an ear for changes.
///
/// `<AskPanel>` implements it in Rust. The page, the element and the chat widget do through `Host` in
/// `www/host.ts`.
pub trait Host {
    /// Hands the answers over, and tells what came of it. The future may outlive the panel.
    fn deliver(&self, submission: Submission) -> Delivering;

    /// If not, the answers are shown to copy.
    fn can_deliver(&self) -> bool {
        true
    }

    /// Tells how the round has ended, if the host learns of that outside a delivery.
    fn ending(&self, _set: Arc<AskSet>) -> Listening {
        Box::pin(std::future::ready(None))
    }

    /// Hears that the panel shows answers which another has delivered.
    fn recalled(&self, _submission: Submission) {}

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

/// A delivery that is under way.
pub type Delivering = Pin<Box<dyn Future<Output = Delivery>>>;

/// A wait for news of a round. It must end once its host is dropped.
pub type Listening = Pin<Box<dyn Future<Output = Option<Delivery>>>>;

/// A finished form.
pub struct Submission {
    /// What was asked.
    pub set: Arc<AskSet>,
    /// One for each ask, in order.
    pub answers: Vec<Answer>,
    /// `{token, answers}`, and `reply` unless the request is an AskSet. As text, which keeps every digit.
    pub json: String,
}
