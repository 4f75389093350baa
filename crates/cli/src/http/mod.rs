//! The HTTP side of rounds.

mod assets;
mod body;
mod connections;
mod guard;
mod inbox;
mod once;
mod opening;
mod panels;

use std::net::{IpAddr, SocketAddr};

pub use connections::{Serving, serve};
pub use guard::{Access, guarded, origin_of, require_key};
pub use inbox::inbox_routes;
pub use opening::agent_routes;
pub use panels::{OwnRound, panel_routes};
use tokio::net::TcpListener;

use crate::failure::Failure;

/// Listens on the port that was named, or else on the usual one if that is free.
pub async fn listen_as_usual(
    host: IpAddr,
    port: Option<u16>,
    usual: u16,
) -> Result<(TcpListener, String), Failure> {
    match listen(host, port.unwrap_or(usual)).await {
        Err(_) if port.is_none() => listen(host, 0).await,
        result => result,
    }
}

/// A listener, and the URL that reaches it from this machine.
pub async fn listen(host: IpAddr, port: u16) -> Result<(TcpListener, String), Failure> {
    let failed =
        || Failure::because(format!("listen on {} (try another --port)", SocketAddr::new(host, port)));
    let listener = TcpListener::bind((host, port)).await.map_err(failed())?;
    let base = format!("http://{}", listener.local_addr().map_err(failed())?);
    Ok((listener, base))
}
