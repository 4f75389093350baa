//! How a long-running server ends.

use std::time::Duration;

use askpanel_system::{Failure, signals};
use tokio::runtime::Runtime;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

/// Docker kills a container 10 seconds after it has asked it to stop.
const GRACE: Duration = Duration::from_secs(8);

/// Runs a server, and then returns without waiting for a blocking task, such as a webhook to a silent receiver.
pub(super) fn block_on(server: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    // Each waiter holds a connection, and a system's default allows about a thousand.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let runtime = Runtime::new().map_err(Failure::io("start"))?;
    let outcome = runtime.block_on(server);
    runtime.shutdown_timeout(Duration::from_millis(500));
    outcome
}

/// Runs `work` until a signal comes. SIGTERM cancels `stopping`, and gives `work` time to finish.
///
/// Ctrl+C ends it at once. That loses nothing, as all that was acknowledged is stored.
pub(super) async fn until_stopped(
    stopping: &CancellationToken,
    work: impl Future<Output = ()>,
) -> Result<(), Failure> {
    let terminate = async {
        signals::wait_for_termination().await;
        tracing::info!("stopping");
        stopping.cancel();
        sleep(GRACE).await;
        tracing::warn!("stopped before every request had finished");
    };
    // The order matters: the handlers are installed before `work` says that it listens.
    tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => Err(Failure::Interrupted),
        () = terminate => Ok(()),
        () = work => Ok(()),
    }
}
