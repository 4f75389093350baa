//! The state and settings that all tools share.

use std::time::Duration;

use askpanel_core::tiers::AllowedTiers;
use rmcp::RoleServer;
use rmcp::service::RequestContext;
use tokio::sync::watch;

use super::open_forms::OpenForms;
use crate::api::ApiError;
use crate::browser::Links;
use crate::rounds::{Round, Rounds};

/// Also named in tools.json.
pub(super) const WIDGET_URI: &str = "ui://askpanel/panel.html";

/// How often a native form is shown again after an invalid answer, by default.
pub const DEFAULT_RETRIES: usize = 2;
/// Just under the minute that most hosts wait for a tool.
pub const DEFAULT_FORM_SECONDS: u64 = 55;

pub(super) type Context = RequestContext<RoleServer>;

#[derive(Clone)]
pub struct McpServer {
    pub rounds: Rounds,
    /// `None` if this process serves no panels.
    pub links: Option<Links>,
    pub allowed_tiers: AllowedTiers,
    /// How often an invalid answer to a native form is asked again.
    pub retries: usize,
    /// How long one call waits for a native form.
    pub form_timeout: Duration,
    pub open_forms: OpenForms,
    /// Whether the client is on this machine, so that file paths and git make sense.
    pub is_local: bool,
    /// Whether the server opens questions in the inbox or a browser itself.
    pub opens_questions: bool,
    /// Turns false when stdin ends.
    pub has_client: watch::Sender<bool>,
    /// The largest `waitMs` that a call may use.
    pub max_wait: Duration,
}

impl McpServer {
    pub(super) fn link(&self, answer_key: &str) -> Option<String> {
        Some(self.links.as_ref()?.to(answer_key))
    }

    /// Returns the link to a round, if the model may have it.
    pub(super) async fn link_for_model(
        &self,
        token: &str,
        round: &Round,
    ) -> Result<Option<String>, ApiError> {
        Ok(self
            .rounds
            .answer_key_for_asker(token, round)
            .await?
            .and_then(|answer_key| self.link(&answer_key)))
    }

    /// Replaces the default limit of `waitMs` in a text for the model with this server's limit.
    pub(super) fn with_max_wait(&self, text: &str) -> String {
        text.replace("25000", &self.max_wait.as_millis().to_string())
    }
}
