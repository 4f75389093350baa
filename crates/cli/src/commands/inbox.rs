use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;

use askpanel_server::{InboxOptions, serve_inbox};
use askpanel_system::Failure;

use crate::arguments::values::{address, base_url};

/// Show every open round on one page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel inbox --notify notify-send")]
pub struct Arguments {
    /// The port; 0 picks a free one [default: 7393 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The SQLite file of the rounds [default: askpanel/rounds.db in your state folder]
    #[arg(long, value_name = "PATH")]
    store: Option<PathBuf>,
    /// Print the link without opening a browser
    #[arg(long)]
    no_open: bool,
    /// The address to listen on. Beyond loopback, it needs --public-url
    #[arg(long, default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// Where you reach the inbox; its link starts with it
    #[arg(long, value_name = "URL", value_parser = base_url)]
    public_url: Option<String>,
    /// Run this for each new round, with a heading and the round's title as its arguments
    #[arg(long, value_name = "PROGRAM")]
    notify: Option<OsString>,
}

pub fn run(Arguments { port, store, no_open, host, public_url, notify }: Arguments) -> Result<(), Failure> {
    serve_inbox(InboxOptions { host, port, store, public_url, no_open, notify })
}
