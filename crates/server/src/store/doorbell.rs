//! Tells a store's other processes at once that a round has come or ended. They poll too, so a ring may be lost.
//!
//! Each listens on a UDP port of loopback, and names that in a lock file. A ring is an empty datagram.

use std::net::{Ipv4Addr, UdpSocket};

use tokio::sync::watch;

use super::process_locks::{BELL_LOCK_PREFIX, ProcessLocks};

impl ProcessLocks {
    pub fn ring(&self) {
        let Ok(socket) = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)) else { return };
        for port in self.held_after(BELL_LOCK_PREFIX).filter_map(|port| port.parse::<u16>().ok()) {
            let _ = socket.send_to(&[], (Ipv4Addr::LOCALHOST, port));
        }
    }

    /// Marks `rings` as changed with each ring. It only returns if it cannot listen.
    pub async fn listen(self, rings: watch::Sender<()>) -> std::io::Result<()> {
        let socket = tokio::net::UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let _lock = self.hold(&format!("{BELL_LOCK_PREFIX}{}", socket.local_addr()?.port()))?;
        loop {
            socket.recv(&mut [0]).await?;
            rings.send_replace(());
        }
    }
}
