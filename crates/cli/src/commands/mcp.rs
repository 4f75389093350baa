use std::time::Duration;

use askpanel_core::Tier;
use askpanel_core::tiers::AllowedTiers;
use askpanel_server::{DEFAULT_RETRIES, StdioOptions, serve_stdio};
use askpanel_system::Failure;
use clap::builder::PossibleValuesParser;

use crate::arguments::{StoreFlags, values};

const LEGACY_TIER: &str = "mcp-ui";

/// Serve MCP over stdio
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel mcp --open --max-wait 600")]
pub struct Arguments {
    #[command(flatten)]
    store: StoreFlags,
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
    #[arg(long, value_name = "SECS", value_parser = values::seconds)]
    form_timeout: Option<Duration>,
    /// Show a question's link without the model's help: in an open inbox, or else in a new tab
    #[arg(long)]
    open: bool,
    /// The most that a call may wait for answers. The host must wait longer [default: 25]
    #[arg(long, value_name = "SECS", value_parser = values::seconds)]
    max_wait: Option<Duration>,
    /// Where the person reaches this server's port; links start with it
    #[arg(long, value_name = "URL", value_parser = values::base_url)]
    public_url: Option<String>,
}

fn tier_names() -> PossibleValuesParser {
    PossibleValuesParser::new(Tier::words().iter().copied().chain([LEGACY_TIER]))
}

pub fn run(
    Arguments { store, tiers, port, retries, form_timeout, open, max_wait, public_url }: Arguments,
) -> Result<(), Failure> {
    let allowed_tiers = AllowedTiers {
        mcp_ui: tiers.iter().flatten().any(|name| name == LEGACY_TIER),
        server: tiers.map(|names| names.iter().filter_map(|name| Tier::from_word(name)).collect()),
        call: None,
    };
    serve_stdio(StdioOptions {
        store: store.into(),
        allowed_tiers,
        port,
        retries,
        form_timeout,
        open,
        max_wait,
        public_url,
    })
}
