use std::env;
use std::net::IpAddr;

use askpanel_server::{DEFAULT_MAX_OPEN, HttpOptions, LogLevel, UserHeader, Webhook, origin_of, serve_http};
use askpanel_system::Failure;

use crate::arguments::StoreFlags;
use crate::arguments::values::{address, base_url};

const AFTER_HELP: &str = "\
Environment:
  ASKPANEL_API_KEY           Opening a round needs it as a bearer token
  ASKPANEL_PREVIOUS_API_KEY  A second key, which stays valid while clients move to the new one
  ASKPANEL_STORE             The value of --store, so that a password stays out of the process list
  ASKPANEL_WEBHOOK_SECRET    Signs webhooks

Example:
  askpanel serve --port 0 --store rounds.db";

/// Serve rounds over HTTP, and MCP at /mcp
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Arguments {
    /// The address to listen on. Beyond loopback, it needs an API key and --public-url
    #[arg(long, default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// The port; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7391)]
    port: u16,
    #[command(flatten)]
    store: StoreFlags,
    /// How many rounds may be open at once
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_OPEN, value_parser = clap::value_parser!(u32).range(1..))]
    max_open: u32,
    /// Another origin whose pages may call the server, or null for files. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    allow_origin: Vec<String>,
    /// Another name by which programs call the server, such as a service's. It needs an API key. May be repeated
    #[arg(long, value_name = "NAME", value_parser = host_name)]
    allow_host: Vec<String>,
    /// Where people reach the server; links start with it. It needs an API key
    #[arg(long, value_name = "URL", value_parser = base_url)]
    public_url: Option<String>,
    /// The header in which your proxy names the person who has signed in. Results have it as answeredBy
    #[arg(long, value_name = "NAME")]
    user_header: Option<UserHeader>,
    /// Post to this URL when a round is answered, withdrawn or expired
    #[arg(long, value_name = "URL")]
    webhook: Option<String>,
    /// How much to log to stderr: off, error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: LogLevel,
}

fn origin(text: &str) -> Result<String, &'static str> {
    origin_of(text)
        .or((text == "null").then(|| text.to_owned()))
        .ok_or("expected an origin such as https://app.example.com, or null")
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let has_port = !text.ends_with(']') && text.contains(':');
    let is_name =
        !has_port && !text.contains(['/', '*', '@', ',']) && origin_of(&format!("http://{text}")).is_some();
    is_name
        .then(|| text.to_owned())
        .ok_or("expected one name or address without a port, such as askpanel.internal")
}

pub fn run(arguments: Arguments) -> Result<(), Failure> {
    // A secret that was read from a file often ends in a line break.
    let variable =
        |name| env::var(name).ok().map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
    let secret = variable("ASKPANEL_WEBHOOK_SECRET").unwrap_or_default();
    serve_http(HttpOptions {
        host: arguments.host,
        port: arguments.port,
        store: arguments.store.into(),
        max_open: arguments.max_open,
        allowed_origins: arguments.allow_origin,
        allowed_hosts: arguments.allow_host,
        public_url: arguments.public_url,
        api_keys: ["ASKPANEL_API_KEY", "ASKPANEL_PREVIOUS_API_KEY"]
            .into_iter()
            .filter_map(variable)
            .collect(),
        user_header: arguments.user_header,
        webhook: arguments.webhook.map(|url| Webhook::new(url, &secret)).transpose()?,
        log_level: arguments.log,
    })
}
