use std::env;
use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use askpanel_server::{InboxOptions, PhoneOptions, Topic, UserHeader, serve_inbox};
use askpanel_system::Failure;

use crate::arguments::values::{address, base_url, seconds};

/// Show every open round on one page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  askpanel inbox --notify notify-send")]
pub struct Arguments {
    /// The port; 0 picks a free one [default: 7393 if it is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The SQLite file of the rounds, or a postgres:// URL [default: ASKPANEL_STORE, or askpanel/rounds.db in your state folder]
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
    /// Run this for each new round, with a heading and the round's title as its arguments, and its link in ASKPANEL_LINK
    #[arg(long, value_name = "PROGRAM")]
    notify: Option<OsString>,
    /// Notify a phone through this ntfy topic. ASKPANEL_NTFY_TOKEN has its access token, if it needs one
    #[arg(long, value_name = "URL")]
    ntfy: Option<Topic>,
    /// How long a round waits before the phone is notified
    #[arg(long, value_name = "SECS", value_parser = seconds, default_value = "10", requires = "ntfy")]
    ntfy_after: Duration,
    /// Put commands, paths and an agent's last words into notifications. The ntfy server can read them
    #[arg(long, requires = "ntfy")]
    ntfy_details: bool,
    /// The header in which your proxy names the person who has signed in. Results have it as answeredBy
    #[arg(long, value_name = "NAME")]
    user_header: Option<UserHeader>,
}

pub fn run(
    Arguments { port, store, no_open, host, public_url, notify, ntfy, ntfy_after, ntfy_details, user_header }: Arguments,
) -> Result<(), Failure> {
    let token = env::var("ASKPANEL_NTFY_TOKEN").ok().filter(|token| !token.is_empty());
    let phone = ntfy.map(|topic| PhoneOptions { topic, token, after: ntfy_after, has_details: ntfy_details });
    serve_inbox(InboxOptions { host, port, store, public_url, no_open, notify, phone, user_header })
}
