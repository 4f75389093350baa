//! Tells the other replicas which rounds have changed, and hears that from them, by `NOTIFY` and `LISTEN`.
//!
//! Notifications are sent after their commit. Within it, they would make all of a server's commits take turns.

use std::error::Error;
use std::future::poll_fn;
use std::time::Duration;

use tokio::sync::mpsc::Receiver;
use tokio::time::{sleep, timeout};
use tokio_postgres::AsyncMessage;

use super::connection::{Target, describe};
use crate::store::database::OnChange;
use crate::store::secret_hash::{SecretHash, new_secret};
use crate::telemetry;

/// A notification holds 8,000 bytes.
const KEYS_AT_ONCE: usize = 150;
/// Under load, this gathers many keys into one notification.
const PAUSE: Duration = Duration::from_millis(3);
/// A connection that is silent for this long is tried, and one that does not reply for this long is dropped.
const HEARTBEAT: Duration = Duration::from_secs(5);
const RECONNECT_DELAY: Duration = Duration::from_millis(250);

/// Runs until the store is dropped. What is missed while the connection is down is found by polling.
pub(super) async fn exchange(target: Target, mut changed: Receiver<SecretHash>, on_change: OnChange) {
    let mut last_failure = None;
    while !changed.is_closed() {
        let failure =
            exchange_until_lost(&target, &mut changed, &on_change).await.err().map(|error| describe(&*error));
        if let Some(reason) = failure.as_ref().filter(|_| failure != last_failure) {
            telemetry::warn(&format!("the connection to Postgres is lost, and will be made again: {reason}"));
        }
        last_failure = failure;
        sleep(RECONNECT_DELAY).await;
    }
}

async fn exchange_until_lost(
    target: &Target,
    changed: &mut Receiver<SecretHash>,
    on_change: &OnChange,
) -> Result<(), Box<dyn Error + Send + Sync>> {
    let (client, mut connection) = timeout(HEARTBEAT, target.config.connect(target.tls.clone())).await??;
    // Each notification starts with this, so that a replica can pass over its own.
    let name = new_secret()?;
    let receive = async {
        while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
            if let AsyncMessage::Notification(notification) = message?
                && !notification.payload().starts_with(&name)
            {
                notification
                    .payload()
                    .split(' ')
                    .skip(1)
                    .for_each(|id| on_change(Some(SecretHash::from_id(id))));
            }
        }
        Ok(())
    };
    let send = async {
        timeout(HEARTBEAT, client.batch_execute("LISTEN askpanel")).await??;
        let notify = timeout(HEARTBEAT, client.prepare("SELECT pg_notify('askpanel', $1)")).await??;
        on_change(None);
        let mut keys = Vec::new();
        while timeout(HEARTBEAT, changed.recv_many(&mut keys, KEYS_AT_ONCE)).await != Ok(0) {
            let payload = keys.drain(..).fold(name.clone(), |payload, key| payload + " " + &key.id());
            timeout(HEARTBEAT, client.execute(&notify, &[&payload])).await??;
            sleep(PAUSE).await;
        }
        Ok(())
    };
    tokio::select! {
        outcome = receive => outcome,
        outcome = send => outcome,
    }
}
