//! What every tool works with.

use std::time::Duration;

use askpanel_core::internal::AllowedTiers;
use rmcp::RoleServer;
use rmcp::service::RequestContext;
use tokio::sync::watch;

use super::open_forms::OpenForms;
use crate::links::Links;
use crate::refusal::Refusal;
use crate::rounds::{Round, Rounds};

/// Also named in tools.json.
pub(super) const WIDGET_URI: &str = "ui://askpanel/panel.html";

pub const DEFAULT_RETRIES: usize = 2;
/// Just under the minute that most hosts wait for a tool.
pub const DEFAULT_FORM_SECONDS: u64 = 55;

pub(super) type Context = RequestContext<RoleServer>;

#[derive(Clone)]
pub struct Server {
    pub rounds: Rounds,
    /// `None` if this process serves no panels.
    pub links: Option<Links>,
    pub allowed_tiers: AllowedTiers,
    /// How often an invalid answer to a native form is asked again.
    pub retries: usize,
    /// How long one call waits for a native form.
    pub form_timeout: Duration,
    pub open_forms: OpenForms,
    /// Whether its client is on this machine, so that paths and git are of use.
    pub is_local: bool,
    /// Whether it puts a question before the person by itself.
    pub opens: bool,
    /// Turns false when stdin ends.
    pub has_client: watch::Sender<bool>,
    /// The ceiling of `waitMs`.
    pub max_wait: Duration,
}

impl Server {
    pub(super) fn link(&self, answer_key: &str) -> Option<String> {
        Some(self.links.as_ref()?.to(answer_key))
    }

    /// The link to a round, if the model may have one.
    pub(super) async fn link_for_model(&self, token: &str, round: &Round) -> Result<Option<String>, Refusal> {
        Ok(self
            .rounds
            .answer_key_for_asker(token, round)
            .await?
            .and_then(|answer_key| self.link(&answer_key)))
    }

    /// Texts for the model name the default ceiling of `waitMs`. This puts the server's own in its place.
    pub(super) fn with_max_wait(&self, text: &str) -> String {
        text.replace("25000", &self.max_wait.as_millis().to_string())
    }
}
