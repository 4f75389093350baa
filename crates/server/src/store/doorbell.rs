//! Tells the other processes of a store's file at once what has changed. They poll too, so a ring may be lost.
//!
//! Each listens on a UDP port of loopback, and names that in a lock file. A ring is a datagram with the keys of the
//! changed rounds, or an empty one for any other change.

use std::net::{Ipv4Addr, UdpSocket};

use super::database::OnChange;
use super::process_locks::{BELL_LOCK_PREFIX, ProcessLocks};
use super::secret_hash::SecretHash;

const KEY_BYTES: usize = size_of::<SecretHash>();
/// macOS sends no datagram above 9 kB.
const MAX_RING_BYTES: usize = 256 * KEY_BYTES;

impl ProcessLocks {
    pub fn ring(&self, changed: &[SecretHash]) {
        let Ok(socket) = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)) else { return };
        let ring = Vec::from_iter(changed.iter().flat_map(|key| key.0).take(MAX_RING_BYTES));
        for port in self.held_after(BELL_LOCK_PREFIX).filter_map(|port| port.parse::<u16>().ok()) {
            let _ = socket.send_to(&ring, (Ipv4Addr::LOCALHOST, port));
        }
    }

    /// Passes each ring on. It only returns if it cannot listen.
    pub async fn listen(self, on_change: OnChange) -> std::io::Result<()> {
        let socket = tokio::net::UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let _lock = self.hold(&format!("{BELL_LOCK_PREFIX}{}", socket.local_addr()?.port()))?;
        let mut ring = vec![0; MAX_RING_BYTES];
        loop {
            let length = socket.recv(&mut ring).await?;
            ring[..length].as_chunks().0.iter().for_each(|key| on_change(Some(SecretHash(*key))));
            on_change(None);
        }
    }
}
