//! The HTTP routes, and the server that runs them.

mod agents;
mod assets;
mod body;
mod caller;
mod connections;
mod dead_link;
mod guard;
mod guessing;
mod health;
mod inbox;

mod new_round;
mod one_time_link;
mod panels;

use std::net::{IpAddr, SocketAddr};

use askpanel_system::Failure;
use tokio::net::{TcpListener, TcpSocket};

pub use self::agents::agent_routes;
pub use self::caller::{UserHeader, with_user_header};
pub use self::connections::{BackgroundServer, serve};
pub use self::guard::{Access, origin_of, require_key, with_guard};

pub use self::inbox::{PAIRED_PAGE, inbox_routes};

pub use self::new_round::MAX_TTL_SECONDS;
pub use self::panels::{HostedRound, panel_routes};

/// When a replica stops, all of its waiters connect to another at once. The usual 128 would drop most, for a second each time.
const BACKLOG: u32 = 4096;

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
    let bind = || {
        let socket = if host.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this would let another program take the port over.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind((host, port).into())?;
        socket.listen(BACKLOG)
    };
    let listener = bind().map_err(failed())?;
    let base = format!("http://{}", listener.local_addr().map_err(failed())?);
    Ok((listener, base))
}
