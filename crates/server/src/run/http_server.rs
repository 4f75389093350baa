//! `askpanel serve`: rounds over HTTP, and MCP at `/mcp`.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_core::tiers::AllowedTiers;
use askpanel_system::{Failure, output};
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::store_options::StoreOptions;
use crate::browser::Links;
use crate::http::{self, AllowedOrigins, origin_of};
use crate::mcp::{DEFAULT_FORM_SECONDS, DEFAULT_RETRIES, McpServer};
use crate::rounds::MAX_WAIT;

/// The options of [`serve_http`].
pub struct HttpOptions {
    /// The address to listen on. Any but loopback needs `api_key` and `public_url`.
    pub host: IpAddr,
    /// The port. 0 picks a free one.
    pub port: u16,
    /// Where rounds are kept.
    pub store: StoreOptions,
    /// Other origins whose pages may call the server.
    pub allowed_origins: Vec<String>,
    /// The URL that links start with, without a slash at its end. It needs `api_key`.
    pub public_url: Option<String>,
    /// The bearer token that a client needs to open a round.
    pub api_key: Option<String>,
}

/// Serves rounds over HTTP, and MCP at `/mcp`, until Ctrl+C.
#[tokio::main]
pub async fn serve_http(options: HttpOptions) -> Result<(), Failure> {
    let HttpOptions { host, port, store, allowed_origins, public_url, api_key } = options;
    if !host.is_loopback() && (api_key.is_none() || public_url.is_none()) {
        return Err(Failure::Usage("to listen beyond loopback, set ASKPANEL_API_KEY and give --public-url"));
    }
    if public_url.is_some() && api_key.is_none() {
        return Err(Failure::Usage(
            "with --public-url, anyone there could open rounds; set ASKPANEL_API_KEY",
        ));
    }
    let rounds = store.open()?;
    let (listener, local_url) = http::listen(host, port).await?;
    let access =
        AllowedOrigins { public_origin: public_url.as_deref().and_then(origin_of), origins: allowed_origins };
    let base_url = public_url.clone().unwrap_or_else(|| local_url.clone());

    let server = McpServer {
        rounds: rounds.clone(),
        links: Some(Links::to_panels(&base_url)),
        allowed_tiers: AllowedTiers::default(),
        retries: DEFAULT_RETRIES,
        form_timeout: Duration::from_secs(DEFAULT_FORM_SECONDS),
        open_forms: Default::default(),
        is_local: false,
        opens_questions: false,
        has_client: tokio::sync::watch::Sender::new(true),
        max_wait: MAX_WAIT,
    };
    // Our own guard checks Host and Origin, on this route as on the others.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_max_request_body_bytes(MAX_REQUEST_BYTES);
    let mcp = StreamableHttpService::new(
        move || Ok(server.clone()),
        Arc::new(LocalSessionManager::default()),
        config,
    );
    let panels = http::panel_routes(rounds.clone(), Links::to_panels(&base_url), None);
    let for_agents = http::agent_routes(rounds, base_url).route_service("/mcp", mcp);
    let routes = http::require_key(for_agents, api_key.as_deref()).merge(panels);

    let serve = async {
        let public = public_url.map(|url| format!(" for {url}")).unwrap_or_default();
        output::message(&format!("Listening on {local_url}{public}"));
        http::serve(listener, http::with_guard(routes, access), std::future::pending()).await;
    };
    // Everything that was acknowledged is already on disk, so Ctrl+C needs no graceful shutdown.
    tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => Err(Failure::Interrupted),
        () = serve => Ok(()),
    }
}
