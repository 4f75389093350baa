//! Futures that resolve when a command should stop waiting for an answer.

use std::future::pending;
use std::time::Duration;

use super::failure::Failure;
use super::parent::Parent;

/// Resolves on Ctrl+C, when the process is told to end, or after the timeout. Signals are only
/// caught once it has been polled.
pub async fn wait_for_signal_or_timeout(timeout: Option<Duration>) -> Failure {
    let deadline = async {
        match timeout {
            Some(duration) => tokio::time::sleep(duration).await,
            None => pending().await,
        }
    };
    tokio::select! {
        Ok(()) = tokio::signal::ctrl_c() => Failure::Interrupted,
        () = wait_for_termination() => Failure::Interrupted,
        () = deadline => Failure::TimedOut,
    }
}

/// Resolves on SIGTERM. On Windows it resolves on Ctrl+Break, and when the console is closed or the system shuts down.
pub async fn wait_for_termination() {
    if termination().await.is_none() {
        pending().await
    }
}

#[cfg(unix)]
async fn termination() -> Option<()> {
    use tokio::signal::unix::{SignalKind, signal};
    signal(SignalKind::terminate()).ok()?.recv().await
}

#[cfg(windows)]
async fn termination() -> Option<()> {
    use tokio::signal::windows::{ctrl_break, ctrl_close, ctrl_shutdown};
    let (mut broken, mut closed, mut shut_down) =
        (ctrl_break().ok()?, ctrl_close().ok()?, ctrl_shutdown().ok()?);
    tokio::select! {
        signal = broken.recv() => signal,
        signal = closed.recv() => signal,
        signal = shut_down.recv() => signal,
    }
}

/// Resolves once the program that started this one has exited.
pub async fn wait_for_parent_exit() -> Failure {
    let parent = Parent::find();
    while !parent.has_exited() {
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    Failure::Interrupted
}
