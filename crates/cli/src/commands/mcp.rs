use std::net::Ipv4Addr;
use std::time::Duration;

use askpanel_core::Tier;
use askpanel_core::internal::AllowedTiers;
use clap::builder::PossibleValuesParser;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use super::storage::Storage;
use crate::failure::Failure;
use crate::http::{self, Access, Serving};
use crate::links::Links;
use crate::mcp::{DEFAULT_FORM_SECONDS, DEFAULT_RETRIES, Server, Stdio};
use crate::rounds::MAX_WAIT;

const LEGACY_TIER: &str = "mcp-ui";
/// Tried first, so that a link still works after a restart.
const USUAL_PORT: u16 = 7392;
/// Enough to tell a panel that its round was withdrawn. One that still waits holds up the exit for as long.
const SHUTDOWN_GRACE: Duration = Duration::from_millis(500);

/// Serve MCP over stdio
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel mcp --open --max-wait 600")]
pub struct Arguments {
    #[command(flatten)]
    storage: Storage,
    /// Use only these tiers. mcp-ui says that the host shows legacy widgets
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = tier_names())]
    tiers: Option<Vec<String>>,
    /// The port on loopback for links; 0 picks a free one [default: 7392 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// How often to ask again after an invalid answer to a native form
    #[arg(long, value_name = "N", default_value_t = DEFAULT_RETRIES)]
    retries: usize,
    /// How long one call waits for a native form, which then stays up [default: 55]
    #[arg(long, value_name = "SECS", value_parser = super::flags::seconds)]
    form_timeout: Option<Duration>,
    /// Put questions before the person, as reviews always are: in an open inbox, or else in a new tab
    #[arg(long)]
    open: bool,
    /// The most that a call may wait for answers. The host must wait longer [default: 25]
    #[arg(long, value_name = "SECS", value_parser = super::flags::seconds)]
    max_wait: Option<Duration>,
    /// Where the person reaches this server's port; links start with it
    #[arg(long, value_name = "URL", value_parser = super::flags::base_url)]
    public_url: Option<String>,
}

fn tier_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Tier::words().iter().copied().chain([LEGACY_TIER]))
}

#[tokio::main]
pub async fn run(
    Arguments { storage, tiers, port, retries, form_timeout, open, max_wait, public_url }: Arguments,
) -> Result<(), Failure> {
    let allowed_tiers = AllowedTiers {
        mcp_ui: tiers.iter().flatten().any(|name| name == LEGACY_TIER),
        server: tiers.map(|names| names.iter().filter_map(|name| Tier::from_word(name)).collect()),
        call: None,
    };
    let rounds = storage.open()?.with_asker();
    let (mut links, mut panels) = (None, None);
    if allowed_tiers.server.as_ref().is_none_or(|tiers| tiers.contains(&Tier::Url)) {
        let (listener, local_url) =
            http::listen_as_usual(Ipv4Addr::LOCALHOST.into(), port, USUAL_PORT).await?;
        let access =
            Access { public_origin: public_url.as_deref().and_then(http::origin_of), origins: Vec::new() };
        let links = links.insert(Links::to_panels(&public_url.unwrap_or(local_url)));
        let routes = http::guarded(http::panel_routes(rounds.clone(), links.clone(), None), access);
        panels = Some(Serving::start(listener, routes));
    }

    let form_timeout = form_timeout.unwrap_or(Duration::from_secs(DEFAULT_FORM_SECONDS));
    let server = Server {
        rounds,
        links,
        allowed_tiers,
        retries,
        form_timeout,
        open_forms: Default::default(),
        is_local: true,
        opens: open,
        has_client: tokio::sync::watch::Sender::new(true),
        max_wait: max_wait.unwrap_or(MAX_WAIT),
    };
    let stdio = Stdio::start(server.has_client.clone());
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
