//! Taking connections, and letting go of those that ask nothing.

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
use tower_http::timeout::RequestBodyTimeoutLayer;

/// For a request's head, and between the parts of its body.
const PATIENCE: Duration = Duration::from_secs(15);
/// The same for a first request, while no more connections can be taken.
const PATIENCE_WHEN_FULL: Duration = Duration::from_millis(500);
const BEFORE_NEXT_TRY: Duration = Duration::from_millis(50);

/// A server that runs beside a command's own work.
pub struct Serving {
    stop: oneshot::Sender<()>,
    task: JoinHandle<()>,
}

impl Serving {
    pub fn start(listener: TcpListener, routes: Router) -> Self {
        let (stop, stopped) = oneshot::channel();
        Self { stop, task: tokio::spawn(serve(listener, routes, async { stopped.await.unwrap_or(()) })) }
    }

    /// Frees the port, and gives the replies that are under way this long to reach their panels.
    pub async fn finish(self, grace: Duration) {
        drop(self.stop);
        let _ = timeout(grace, self.task).await;
    }
}

/// Serves until `stop`, and then finishes the replies that are under way.
pub async fn serve(listener: TcpListener, routes: Router, stop: impl Future<Output = ()>) {
    let routes = routes.layer(RequestBodyTimeoutLayer::new(PATIENCE));
    let (shutdown, is_full) = (GracefulShutdown::new(), Arc::new(Notify::new()));
    let accept = async {
        loop {
            if let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(connection(stream, routes.clone(), shutdown.watcher(), is_full.clone()));
            } else {
                is_full.notify_waiters();
                sleep(BEFORE_NEXT_TRY).await;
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

async fn connection(stream: TcpStream, routes: Router, shutdown: Watcher, is_full: Arc<Notify>) {
    let _ = stream.set_nodelay(true);
    let (routes, has_asked) = (TowerToHyperService::new(routes), AtomicBool::new(false));
    let service = service_fn(|request| {
        has_asked.store(true, Ordering::Relaxed);
        routes.call(request)
    });
    let served = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .serve_connection(TokioIo::new(stream), service);
    let is_in_the_way = async {
        sleep(PATIENCE_WHEN_FULL).await;
        is_full.notified().await;
        !has_asked.load(Ordering::Relaxed)
    };
    tokio::select! {
        _ = shutdown.watch(served) => {}
        true = is_in_the_way => {}
    }
}
