//! `askpanel inbox`: one page with every open round of a store.

use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use askpanel_system::{Failure, output};

use crate::browser::{self, Links};
use crate::http::{self, AllowedOrigins, PAIRED_PAGE, origin_of};
use crate::inbox::{Inbox, Phone, PhoneOptions};
use crate::rounds::Rounds;
use crate::store::{InboxSecrets, store_path};

const DEFAULT_PORT: u16 = 7393;

/// The options of [`serve_inbox`].
pub struct InboxOptions {
    /// The address to listen on. Any but loopback needs `public_url`.
    pub host: IpAddr,
    /// The port. `None` is the default port, or any other if that is taken.
    pub port: Option<u16>,
    /// The SQLite file of the rounds. `None` is the default file in the state folder.
    pub store: Option<PathBuf>,
    /// The URL that the inbox's link starts with, without a slash at its end.
    pub public_url: Option<String>,
    /// Print the link without opening a browser.
    pub no_open: bool,
    /// A program to run for each new round.
    pub notify: Option<OsString>,
    /// How to notify a phone.
    pub phone: Option<PhoneOptions>,
}

/// Serves the inbox until Ctrl+C.
#[tokio::main]
pub async fn serve_inbox(options: InboxOptions) -> Result<(), Failure> {
    let InboxOptions { host, port, store, public_url, no_open, notify, phone } = options;
    if !host.is_loopback() && public_url.is_none() {
        return Err(Failure::Usage("to listen beyond loopback, give --public-url"));
    }
    let store = store_path(store)?
        .ok_or(Failure::Usage("no other process can add to a store in memory; name a file"))?;
    let rounds = Rounds::new(Some(&store), Duration::MAX)?;
    let (secret, secrets) = InboxSecrets::next_to(&rounds.locks)
        .and_then(|mut secrets| Ok((secrets.create()?, secrets)))
        .map_err(Failure::io("keep the hash of the inbox's secret beside the store"))?;
    let (listener, local_url) = http::listen_or_default(host, port, DEFAULT_PORT).await?;
    let access =
        AllowedOrigins { public_origin: public_url.as_deref().and_then(origin_of), origins: Vec::new() };
    let links = Links::to_inbox(&public_url.unwrap_or(local_url));
    let inbox = Inbox::new(rounds, links.to(PAIRED_PAGE));
    let is_unpaired = phone.is_some() && secrets.devices().is_empty();
    phone.map(|options| tokio::spawn(Phone::new(inbox.clone(), options).run(secrets.clone())));
    let routes = http::with_guard(http::inbox_routes(inbox.clone(), secrets, links.clone()), access);
    let serve = async {
        output::message(&format!("The inbox is at {}", links.to(&secret)));
        if is_unpaired {
            output::message("Only a paired device can open a notification. Pair yours with `askpanel pair`.");
        }
        if !no_open {
            tokio::spawn(async move {
                links.open(&secret).await.inspect_err(|reason| browser::report_not_opened(reason))
            });
        }
        http::serve(listener, routes, std::future::pending()).await;
    };
    // The order matters: the inbox takes its lock before its link is printed.
    tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => Err(Failure::Interrupted),
        () = inbox.poll_store(notify) => Ok(()),
        () = serve => Ok(()),
    }
}
