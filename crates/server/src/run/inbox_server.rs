//! `askpanel inbox`: one page with every open round of a store.

use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use askpanel_system::{Failure, output};

use super::stopping;
use crate::browser::{self, Links};
use crate::http::{self, Access, PAIRED_PAGE, UserHeader, origin_of};
use crate::inbox::{Inbox, Phone, PhoneOptions};
use crate::rounds::Rounds;
use crate::store::{InboxSecrets, StoreLocation};

const DEFAULT_PORT: u16 = 7393;

/// The options of [`serve_inbox`].
pub struct InboxOptions {
    /// The address to listen on. Any but loopback needs `public_url`.
    pub host: IpAddr,
    /// The port. `None` is the default port, or any other if that is taken.
    pub port: Option<u16>,
    /// The SQLite file of the rounds, or the URL of a Postgres database. `None` is the default.
    pub store: Option<PathBuf>,
    /// The URL that the inbox's link starts with, without a slash at its end.
    pub public_url: Option<String>,
    /// Print the link without opening a browser.
    pub no_open: bool,
    /// A program to run for each new round.
    pub notify: Option<OsString>,
    /// How to notify a phone.
    pub phone: Option<PhoneOptions>,
    /// Where a proxy names the person who answers.
    pub user_header: Option<UserHeader>,
}

/// Serves the inbox until Ctrl+C or SIGTERM.
pub fn serve_inbox(options: InboxOptions) -> Result<(), Failure> {
    stopping::block_on(serve(options))
}

async fn serve(options: InboxOptions) -> Result<(), Failure> {
    let InboxOptions { host, port, store, public_url, no_open, notify, phone, user_header } = options;
    if !host.is_loopback() && public_url.is_none() {
        return Err(Failure::Usage("to listen beyond loopback, give --public-url"));
    }
    let store = StoreLocation::named(store)?;
    if let StoreLocation::Sqlite(None) = store {
        return Err(Failure::Usage("no other process can add to a store in memory; name a file"));
    }
    let rounds = Rounds::new(&store, Duration::MAX).await?;
    let mut secrets = InboxSecrets::of(&rounds.store)
        .map_err(Failure::io("keep the hash of the inbox's secret beside the store"))?;
    // What a replica prints goes to a log that many can read, so it makes no link that opens the inbox.
    let secret = if rounds.store.spans_machines { None } else { Some(secrets.create().await?) };
    let (listener, local_url) = http::listen_or_default(host, port, DEFAULT_PORT).await?;
    let access = Access { public_origin: public_url.as_deref().and_then(origin_of), ..Access::default() };
    let links = Links::to_inbox(&public_url.unwrap_or(local_url));
    let inbox = Inbox::new(rounds.clone(), links.to(PAIRED_PAGE));
    inbox.announce().await?;
    let is_unpaired = phone.is_some() && secrets.devices().await?.is_empty();
    phone.map(|options| tokio::spawn(Phone::new(inbox.clone(), options).run(secrets.clone())));
    let routes = http::inbox_routes(inbox.clone(), secrets, links.clone());
    let routes = http::with_guard(http::with_user_header(routes, user_header), access);
    let serve = async {
        output::message(&format!("The inbox is at {}", links.to(secret.as_deref().unwrap_or(PAIRED_PAGE))));
        if secret.is_none() {
            output::message("Only a paired browser can open it. Pair yours with `askpanel pair`.");
        } else if is_unpaired {
            output::message("Only a paired device can open a notification. Pair yours with `askpanel pair`.");
        }
        if let Some(secret) = secret.filter(|_| !no_open) {
            tokio::spawn(async move {
                links.open(&secret).await.inspect_err(|reason| browser::report_not_opened(reason))
            });
        }
        http::serve(listener, routes, rounds.stopping.cancelled()).await;
    };
    // The order matters: the inbox takes its lock before its link is printed.
    let work = async {
        tokio::select! {
        biased;
        () = inbox.poll_store(notify) => {}
        () = serve => {}
        }
    };
    stopping::until_stopped(&rounds.stopping, work).await
}
