//! The HTTP routes, and the server that runs them.

mod agents;
mod assets;
mod body;
mod connections;
mod guard;
mod inbox;
mod one_time_link;
mod panels;

use std::net::{IpAddr, SocketAddr};

use askpanel_system::Failure;
use tokio::net::TcpListener;

pub use self::agents::agent_routes;
pub use self::connections::{BackgroundServer, serve};
pub use self::guard::{AllowedOrigins, origin_of, require_key, with_guard};
pub use self::inbox::{PAIRED_PAGE, inbox_routes};
pub use self::panels::{HostedRound, panel_routes};

/// Listens on `port`. Without one it tries `default`, and then any free port.
pub async fn listen_or_default(
    host: IpAddr,
    port: Option<u16>,
    default: u16,
) -> Result<(TcpListener, String), Failure> {
    match listen(host, port.unwrap_or(default)).await {
        Err(_) if port.is_none() => listen(host, 0).await,
        result => result,
    }
}

/// Returns a listener, and the URL that reaches it from this machine.
pub async fn listen(host: IpAddr, port: u16) -> Result<(TcpListener, String), Failure> {
    let failed = || Failure::io(format!("listen on {} (try another --port)", SocketAddr::new(host, port)));
    let listener = TcpListener::bind((host, port)).await.map_err(failed())?;
    let base = format!("http://{}", listener.local_addr().map_err(failed())?);
    Ok((listener, base))
}
