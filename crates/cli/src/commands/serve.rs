use std::net::IpAddr;

use askpanel_server::{HttpOptions, origin_of, serve_http};
use askpanel_system::Failure;

use crate::arguments::StoreFlags;
use crate::arguments::values::{address, base_url};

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
    store: StoreFlags,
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

pub fn run(Arguments { host, port, store, allow_origin, public_url }: Arguments) -> Result<(), Failure> {
    let api_key = std::env::var("ASKPANEL_API_KEY").ok().filter(|key| !key.is_empty());
    serve_http(HttpOptions {
        host,
        port,
        store: store.into(),
        allowed_origins: allow_origin,
        public_url,
        api_key,
    })
}
