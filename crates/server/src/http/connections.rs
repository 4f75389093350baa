//! Accepts connections, and drops those that send no request.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Notify, oneshot};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tower_http::timeout::RequestBodyTimeout;

use super::caller::Peer;

/// How long to wait for a request's headers, and between the parts of its body.
const READ_TIMEOUT: Duration = Duration::from_secs(15);
/// How long to wait for a connection's first request while no more connections can be accepted.
const IDLE_TIMEOUT_WHEN_FULL: Duration = Duration::from_millis(500);
const ACCEPT_RETRY_DELAY: Duration = Duration::from_millis(50);

/// An HTTP server that runs while a command does other work.
pub struct BackgroundServer {
    stop: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

impl BackgroundServer {
    pub fn start(listener: TcpListener, routes: Router) -> Self {
        let (stop, stopped) = oneshot::channel();
        Self { stop, task: tokio::spawn(serve(listener, routes, async { stopped.await.unwrap_or(()) })) }
    }

    /// Frees the port, and waits up to `grace` for the responses that are in progress.
    pub async fn finish(self, grace: Duration) {
        drop(self.stop);
        let _ = timeout(grace, self.task).await;
    }
}

/// Serves until `stop` resolves, and then finishes the responses that are in progress.
pub async fn serve(listener: TcpListener, routes: Router, stop: impl Future<Output = ()>) {
    let (shutdown, is_full) = (GracefulShutdown::new(), Arc::new(Notify::new()));
    let accept = async {
        loop {
            if let Ok((stream, peer)) = listener.accept().await {
                tokio::spawn(connection(
                    stream,
                    peer.ip(),
                    routes.clone(),
                    shutdown.watcher(),
                    is_full.clone(),
                ));
            } else {
                is_full.notify_waiters();
                sleep(ACCEPT_RETRY_DELAY).await;
            }
        }
    };
    tokio::select! {
        () = accept => {}
        () = stop => {}
    }
    drop(listener);
    shutdown.shutdown().await;
}

async fn connection(
    stream: TcpStream,
    peer: IpAddr,
    routes: Router,
    shutdown: Watcher,
    is_full: Arc<Notify>,
) {
    let _ = stream.set_nodelay(true);
    let (routes, has_request) =
        (TowerToHyperService::new(RequestBodyTimeout::new(routes, READ_TIMEOUT)), AtomicBool::new(false));
    let service = service_fn(|mut request: hyper::Request<_>| {
        request.extensions_mut().insert(Peer(peer));
        has_request.store(true, Ordering::Relaxed);
        routes.call(request)
    });
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(READ_TIMEOUT)
        .serve_connection(TokioIo::new(stream), service);
    let is_idle_while_full = async {
        sleep(IDLE_TIMEOUT_WHEN_FULL).await;
        is_full.notified().await;
        !has_request.load(Ordering::Relaxed)
    };
    tokio::select! {
        _ = shutdown.watch(served) => {}
        true = is_idle_while_full => {}
    }
}
