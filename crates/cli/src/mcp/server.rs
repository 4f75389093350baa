//! What every tool works with.

use std::time::Duration;

use askpanel_core::internal::AllowedTiers;
use rmcp::RoleServer;
use rmcp::service::RequestContext;
use tokio::sync::watch;

use crate::http::panel_url;
use crate::rounds::Rounds;

/// Also named in tools.json.
pub(super) const WIDGET_URI: &str = "ui://askpanel/panel.html";

pub const DEFAULT_RETRIES: usize = 2;
/// Just under the minute that most hosts wait for a tool.
pub const DEFAULT_FORM_SECONDS: u64 = 55;

pub(super) type Context = RequestContext<RoleServer>;

#[derive(Clone)]
pub struct Server {
    pub rounds: Rounds,
    /// Where this process serves panels.
    pub base_url: String,
    pub allowed_tiers: AllowedTiers,
    /// How often an invalid answer to a native form is asked again.
    pub retries: usize,
    /// How long a native form may stay unanswered.
    pub form_timeout: Duration,
    /// Whether its client is on this machine, so that paths and git are of use.
    pub is_local: bool,
    /// Whether it puts a round before the person by itself.
    pub opens: bool,
    /// Turns false when stdin ends.
    pub has_client: watch::Sender<bool>,
    /// The ceiling of `waitMs`.
    pub max_wait: Duration,
}

impl Server {
    /// `None` if this server serves no panels.
    pub(super) fn link(&self, token: &str) -> Option<String> {
        (!self.base_url.is_empty()).then(|| panel_url(&self.base_url, token))
    }

    /// Texts for the model name the default ceiling of `waitMs`. This puts the server's own in its place.
    pub(super) fn with_max_wait(&self, text: &str) -> String {
        text.replace("25000", &self.max_wait.as_millis().to_string())
    }
}
