//! `askpanel mcp`: MCP over stdio, with a port on loopback for the rounds' pages.

use std::net::Ipv4Addr;
use std::time::Duration;

use askpanel_core::Tier;
use askpanel_core::tiers::AllowedTiers;
use askpanel_system::Failure;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use super::store_options::StoreOptions;
use crate::browser::Links;
use crate::http::{self, Access, BackgroundServer};
use crate::mcp::{DEFAULT_FORM_SECONDS, McpServer, StdioTransport};
use crate::rounds::MAX_WAIT;

/// Tried first, so that a link still works after a restart.
const DEFAULT_PORT: u16 = 7392;
/// This is long enough to tell a panel that its round was withdrawn. A waiting panel delays the exit by as much.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

/// The options of [`serve_stdio`].
pub struct StdioOptions {
    /// Where rounds are kept.
    pub store: StoreOptions,
    /// The tiers that rounds may be asked on. Without `url`, no port is opened.
    pub allowed_tiers: AllowedTiers,
    /// The port for the rounds' pages. `None` is the default port, or any other if that is taken.
    pub port: Option<u16>,
    /// How often a native form is shown again after an invalid answer.
    pub retries: usize,
    /// How long one call waits for a native form. `None` is the default.
    pub form_timeout: Option<Duration>,
    /// Whether the server opens questions in the inbox or a browser itself, as it always does for reviews.
    pub open: bool,
    /// The longest that a call may wait for answers. `None` is the default.
    pub max_wait: Option<Duration>,
    /// The URL that links start with, without a slash at its end.
    pub public_url: Option<String>,
}

/// Serves MCP on stdin and stdout, until the client closes stdin.
#[tokio::main]
pub async fn serve_stdio(options: StdioOptions) -> Result<(), Failure> {
    let StdioOptions { store, allowed_tiers, port, retries, form_timeout, open, max_wait, public_url } =
        options;
    let rounds = store.open().await?.with_asker_lock();
    let (mut links, mut panels) = (None, None);
    if allowed_tiers.server.as_ref().is_none_or(|tiers| tiers.contains(&Tier::Url)) {
        let (listener, local_url) =
            http::listen_or_default(Ipv4Addr::LOCALHOST.into(), port, DEFAULT_PORT).await?;
        let access =
            Access { public_origin: public_url.as_deref().and_then(http::origin_of), ..Access::default() };
        let links = links.insert(Links::to_panels(&public_url.unwrap_or(local_url)));
        let routes = http::with_guard(http::panel_routes(rounds.clone(), links.clone(), None), access);
        panels = Some(BackgroundServer::start(listener, routes));
    }

    let form_timeout = form_timeout.unwrap_or(Duration::from_secs(DEFAULT_FORM_SECONDS));
    let server = McpServer {
        rounds,
        links,
        allowed_tiers,
        retries,
        form_timeout,
        open_forms: Default::default(),
        is_local: true,
        opens_questions: open,
        has_client: tokio::sync::watch::Sender::new(true),
        max_wait: max_wait.unwrap_or(MAX_WAIT),
    };
    let stdio = StdioTransport::start(server.has_client.clone());
    let outcome = match server.serve(stdio).await {
        Ok(session) => session.waiting().await.map(drop).map_err(|error| Failure::Other(error.to_string())),
        // A client may ask what the server can do, and leave.
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(Failure::Other(format!("the MCP handshake failed: {error}"))),
    };
    if let Some(panels) = panels {
        panels.finish(SHUTDOWN_GRACE).await;
    }
    outcome
}
