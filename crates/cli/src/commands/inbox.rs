use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::flags::{address, base_url};
use crate::failure::Failure;
use crate::http::{self, Access, origin_of};
use crate::inbox::Inbox;
use crate::links::Links;
use crate::rounds::{InboxKeys, Rounds};
use crate::{browser, output, state_folder};

const USUAL_PORT: u16 = 7393;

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

#[tokio::main]
pub async fn run(
    Arguments { port, store, no_open, host, public_url, notify }: Arguments,
) -> Result<(), Failure> {
    if !host.is_loopback() && public_url.is_none() {
        return Err(Failure::Usage("to listen beyond loopback, give --public-url"));
    }
    let store = state_folder::store(store)?
        .ok_or(Failure::Usage("no other process can add to a store in memory; name a file"))?;
    let inbox = Inbox::new(Rounds::new(Some(&store), Duration::MAX)?);
    let (secret, keys) = InboxKeys::beside(&inbox.rounds.presence)
        .and_then(|mut keys| Ok((keys.make_one()?, keys)))
        .map_err(Failure::because("keep the hash of the inbox's secret beside the store"))?;
    let (listener, local_url) = http::listen_as_usual(host, port, USUAL_PORT).await?;
    let access = Access { public_origin: public_url.as_deref().and_then(origin_of), origins: Vec::new() };
    let links = Links::to_inbox(&public_url.unwrap_or(local_url));
    let routes = http::guarded(http::inbox_routes(inbox.clone(), keys, links.clone()), access);
    let serve = async {
        output::message(&format!("The inbox is at {}", links.to(&secret)));
        if !no_open {
            tokio::spawn(async move {
                links.open(&secret).await.inspect_err(|reason| browser::say_why_not(reason))
            });
        }
        http::serve(listener, routes, std::future::pending()).await;
    };
    // In this order, other processes know of the inbox before its link shows.
    tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => Err(Failure::Interrupted),
        () = inbox.follow(notify) => Ok(()),
        () = serve => Ok(()),
    }
}
