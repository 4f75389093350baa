//! `askpanel serve`: rounds over HTTP, and MCP at `/mcp`.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use askpanel_core::tiers::AllowedTiers;
use askpanel_system::{Failure, output};
use futures::future::OptionFuture;

use super::stopping;
use super::store_options::StoreOptions;
use crate::browser::Links;
use crate::http::{self, Access, UserHeader, origin_of};
use crate::mcp::{self, DEFAULT_FORM_SECONDS, DEFAULT_RETRIES, McpServer};
use crate::rounds::{Hosting, MAX_WAIT};
use crate::telemetry::{self, LogLevel};
use crate::webhooks::{self, Webhook};

/// The options of [`serve_http`].
pub struct HttpOptions {
    /// The address to listen on. Any but loopback needs an API key and `public_url`.
    pub host: IpAddr,
    /// The port. 0 picks a free one.
    pub port: u16,
    /// Where rounds are kept.
    pub store: StoreOptions,
    /// How many rounds may be open at once.
    pub max_open: u32,
    /// Other origins whose pages may call the server.
    pub allowed_origins: Vec<String>,
    /// Other names by which the server is called. They need an API key.
    pub allowed_hosts: Vec<String>,
    /// The URL that links start with, without a slash at its end. It needs an API key.
    pub public_url: Option<String>,
    /// The bearer tokens of which a client needs one to open a round.
    pub api_keys: Vec<String>,
    /// Where a proxy names the person who answers.
    pub user_header: Option<UserHeader>,
    /// Who is told how each round has ended.
    pub webhook: Option<Webhook>,
    /// How much is logged to stderr.
    pub log_level: LogLevel,
}

impl HttpOptions {
    fn check_access(&self) -> Result<(), Failure> {
        let reason = match (self.api_keys.is_empty(), &self.public_url) {
            (true, _) | (_, None) if !self.host.is_loopback() => {
                "to listen beyond loopback, set ASKPANEL_API_KEY and give --public-url"
            }
            (true, Some(_)) => "with --public-url, anyone there could open rounds; set ASKPANEL_API_KEY",
            (true, None) if !self.allowed_hosts.is_empty() => {
                "with --allow-host, anyone there could open rounds; set ASKPANEL_API_KEY"
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(reason))
    }
}

/// Serves rounds over HTTP, and MCP at `/mcp`, until Ctrl+C or SIGTERM.
pub fn serve_http(options: HttpOptions) -> Result<(), Failure> {
    options.check_access()?;
    let _log = telemetry::start_log(options.log_level);
    stopping::block_on(serve(options))
}

async fn serve(options: HttpOptions) -> Result<(), Failure> {
    let HttpOptions { public_url, webhook, max_open, .. } = options;
    let rounds = options.store.open().await?.hosted(Hosting { has_webhook: webhook.is_some(), max_open });
    let (listener, local_url) = http::listen(options.host, options.port).await?;
    let base_url = public_url.clone().unwrap_or_else(|| local_url.clone());
    let api_keys: Arc<[String]> = options.api_keys.into();
    let access = Access {
        api_keys: api_keys.clone(),
        public_origin: public_url.as_deref().and_then(origin_of),
        origins: options.allowed_origins,
        hosts: options.allowed_hosts,
    };

    let mcp = mcp::http_service(McpServer {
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
    });
    let panels = http::panel_routes(rounds.clone(), Links::to_panels(&base_url), None);
    let for_agents =
        http::agent_routes(rounds.clone(), base_url, api_keys.clone()).route_service("/mcp", mcp);
    let routes =
        http::require_key(for_agents, api_keys).merge(http::with_user_header(panels, options.user_header));
    let routes = http::with_guard(routes, access);

    let work = async {
        let public = public_url.map(|url| format!(" for {url}")).unwrap_or_default();
        output::message(&format!("Listening on {local_url}{public}"));
        let deliveries =
            webhook.map(|webhook| tokio::spawn(webhooks::deliver_until_stopped(rounds.clone(), webhook)));
        http::serve(listener, routes, rounds.stopping.cancelled()).await;
        OptionFuture::from(deliveries).await;
    };
    stopping::until_stopped(&rounds.stopping, work).await
}
