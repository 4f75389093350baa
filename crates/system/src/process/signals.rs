//! Futures that resolve when a command should stop waiting for an answer.

use std::future::pending;
use std::time::Duration;

use super::failure::Failure;

/// Resolves on Ctrl+C, on SIGTERM, or after the timeout. Signals are only caught once it has been polled.
pub async fn wait_for_signal_or_timeout(timeout: Option<Duration>) -> Failure {
    let deadline = async {
        match timeout {
            Some(duration) => tokio::time::sleep(duration).await,
            None => pending().await,
        }
    };
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => Failure::Interrupted,
        Some(()) = wait_for_sigterm() => Failure::Interrupted,
        () = deadline => Failure::TimedOut,
    }
}

#[cfg(unix)]
async fn wait_for_sigterm() -> Option<()> {
    use tokio::signal::unix::{SignalKind, signal};
    signal(SignalKind::terminate()).ok()?.recv().await
}

#[cfg(not(unix))]
async fn wait_for_sigterm() -> Option<()> {
    None
}

/// Resolves once the parent process has exited. It never resolves on Windows.
pub async fn wait_for_parent_exit() -> Failure {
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
