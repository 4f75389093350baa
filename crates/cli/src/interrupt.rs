//! What ends a wait for the person, other than their answer.

use std::future::pending;
use std::time::Duration;

use crate::failure::Failure;

/// Resolves on a signal to stop, or after the timeout. Signals are caught from its first poll.
pub async fn wait_for_signal_or_timeout(timeout: Option<Duration>) -> Failure {
    let deadline = async {
        match timeout {
            Some(duration) => tokio::time::sleep(duration).await,
            None => pending().await,
        }
    };
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => Failure::Interrupted,
        Some(()) = terminated() => Failure::Interrupted,
        () = deadline => Failure::TimedOut,
    }
}

#[cfg(unix)]
async fn terminated() -> Option<()> {
    use tokio::signal::unix::{SignalKind, signal};
    signal(SignalKind::terminate()).ok()?.recv().await
}

#[cfg(not(unix))]
async fn terminated() -> Option<()> {
    None
}

/// Resolves once the process that started this one has gone.
pub async fn wait_for_orphaning() -> Failure {
    #[cfg(unix)]
    {
        let parent = std::os::unix::process::parent_id();
        while std::os::unix::process::parent_id() == parent {
            tokio::time::sleep(Duration::from_secs(1)).await;
        }
    }
    #[cfg(not(unix))]
    pending::<()>().await;
    Failure::Interrupted
}
