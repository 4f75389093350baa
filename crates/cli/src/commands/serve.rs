use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use askpanel_core::internal::{AllowedTiers, MAX_REQUEST_BYTES};
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::flags::{address, base_url};
use super::storage::Storage;
use crate::failure::Failure;
use crate::http::{self, Access, origin_of};
use crate::links::Links;
use crate::mcp::{DEFAULT_FORM_SECONDS, DEFAULT_RETRIES, Server};
use crate::output;
use crate::rounds::MAX_WAIT;

/// Serve rounds over HTTP, and MCP at /mcp
#[derive(clap::Args)]
#[command(after_help = "With ASKPANEL_API_KEY set, opening a round needs it as a bearer token.\n\n\
                        Example:\n  askpanel serve --port 0 --store rounds.db")]
pub struct Arguments {
    /// The address to listen on. Beyond loopback, it needs an API key and --public-url
    #[arg(long, default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7391)]
    port: u16,
    #[command(flatten)]
    storage: Storage,
    /// Another origin whose pages may call the server, or null for files. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    allow_origin: Vec<String>,
    /// Where people reach the server; links start with it. It needs an API key
    #[arg(long, value_name = "URL", value_parser = base_url)]
    public_url: Option<String>,
}

fn origin(text: &str) -> Result<String, &'static str> {
    origin_of(text)
        .or((text == "null").then(|| text.to_owned()))
        .ok_or("expected an origin such as https://app.example.com, or null")
}

#[tokio::main]
pub async fn run(
    Arguments { host, port, storage, allow_origin, public_url }: Arguments,
) -> Result<(), Failure> {
    let key = std::env::var("ASKPANEL_API_KEY").ok().filter(|key| !key.is_empty());
    if !host.is_loopback() && (key.is_none() || public_url.is_none()) {
        return Err(Failure::Usage("to listen beyond loopback, set ASKPANEL_API_KEY and give --public-url"));
    }
    if public_url.is_some() && key.is_none() {
        return Err(Failure::Usage(
            "with --public-url, anyone there could open rounds; set ASKPANEL_API_KEY",
        ));
    }
    let rounds = storage.open()?;
    let (listener, local_url) = http::listen(host, port).await?;
    let access = Access { public_origin: public_url.as_deref().and_then(origin_of), origins: allow_origin };
    let base_url = public_url.clone().unwrap_or_else(|| local_url.clone());

    let server = Server {
        rounds: rounds.clone(),
        links: Some(Links::to_panels(&base_url)),
        allowed_tiers: AllowedTiers::default(),
        retries: DEFAULT_RETRIES,
        form_timeout: Duration::from_secs(DEFAULT_FORM_SECONDS),
        open_forms: Default::default(),
        is_local: false,
        opens: false,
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
    let routes = http::require_key(for_agents, key.as_deref()).merge(panels);

    let serve = async {
        let public = public_url.map(|url| format!(" for {url}")).unwrap_or_default();
        output::message(&format!("Listening on {local_url}{public}"));
        http::serve(listener, http::guarded(routes, access), std::future::pending()).await;
    };
    // Whatever was acknowledged is on the disk, so there is nothing to wind down.
    tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => Err(Failure::Interrupted),
        () = serve => Ok(()),
    }
}
