//! The boundary between a panel and whatever shows it.

pub(crate) mod http;

use std::pin::Pin;
use std::sync::Arc;

use askpanel_core::internal::Delivery;
use askpanel_core::{Answer, AskSet};
use serde_json::Value;

/// What a page provides to a panel: delivery, a place for drafts, and an ear for changes.
///
/// The standalone page and `<AskPanel>` implement it in Rust, and the element and the chat widget through
/// `Host` in `www/host.ts`.
pub trait Host {
    /// Hands the answers over, and tells what came of it. The future may outlive the panel.
    fn deliver(&self, submission: Submission) -> Delivering;

    /// If not, the answers are shown to copy.
    fn can_deliver(&self) -> bool {
        true
    }

    /// A draft from the host's own store, which stands beside `localStorage` for frames that have none.
    fn load_draft(&self, _key: &str) -> Option<String> {
        None
    }

    /// Stores a draft there, or with `None` erases it.
    fn save_draft(&self, _key: &str, _draft: Option<&str>) {}

    /// Hears of each change. The answers so far are worked out only if it asks for them.
    fn changed(&self, _answers_so_far: &dyn Fn() -> Vec<Answer>) {}
}

/// A delivery that is under way.
pub type Delivering = Pin<Box<dyn Future<Output = Delivery>>>;

/// A finished form.
pub struct Submission {
    /// What was asked.
    pub set: Arc<AskSet>,
    /// One for each ask, in order.
    pub answers: Vec<Answer>,
    /// `{token, answers}`, and `reply` unless the request is an AskSet.
    pub json: Value,
}
