//! The HTTP side of rounds.

mod assets;
mod connections;
mod guard;
mod routes;

use std::net::{IpAddr, SocketAddr};

pub use connections::serve;
pub use guard::{Access, guarded, origin_of, require_key};
pub use routes::{agent_routes, panel_routes, panel_routes_with_draft, panel_url};
use tokio::net::TcpListener;

use crate::failure::Failure;

/// A listener, and the URL that reaches it from this machine.
pub async fn listen(host: IpAddr, port: u16) -> Result<(TcpListener, String), Failure> {
    let failed =
        || Failure::because(format!("listen on {} (try another --port)", SocketAddr::new(host, port)));
    let listener = TcpListener::bind((host, port)).await.map_err(failed())?;
    let base = format!("http://{}", listener.local_addr().map_err(failed())?);
    Ok((listener, base))
}
