//! MCP over HTTP. Before protocol 2026-07-28 a client has a session, which any replica must be able to go on with.

use std::sync::Arc;
use std::time::Duration;

use askpanel_core::limits::MAX_REQUEST_BYTES;
use async_trait::async_trait;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::streamable_http_server::session::store::{
    SessionState, SessionStore, SessionStoreError,
};
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

use super::server::McpServer;
use crate::api::ApiError;
use crate::store::TableShelf;

/// A client whose session has gone gets a 404, and starts another.
const SESSION_LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// When the server stops, calls have this long to return before their sessions are closed.
const LAST_CALLS: Duration = Duration::from_secs(1);

pub fn http_service(server: McpServer) -> StreamableHttpService<McpServer, LocalSessionManager> {
    // Our own guard checks Host and Origin, on this route as on the others.
    let mut config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_max_request_body_bytes(MAX_REQUEST_BYTES);
    config.session_store =
        Some(Arc::new(Sessions(server.rounds.store.shelf("mcp-sessions-1", SESSION_LIFETIME))));
    let (stopping, sessions) = (server.rounds.stopping.clone(), config.cancellation_token.clone());
    tokio::spawn(async move {
        stopping.cancelled().await;
        tokio::time::sleep(LAST_CALLS).await;
        sessions.cancel();
    });
    StreamableHttpService::new(move || Ok(server.clone()), Arc::default(), config)
}

/// What each client said of itself when it connected, under the hash of its session's id.
struct Sessions(TableShelf);

fn to_error(error: ApiError) -> SessionStoreError {
    error.errors.concat().into()
}

#[async_trait]
impl SessionStore for Sessions {
    async fn load(&self, id: &str) -> Result<Option<SessionState>, SessionStoreError> {
        self.0.get(id.into()).await.map_err(to_error)
    }

    async fn store(&self, id: &str, state: &SessionState) -> Result<(), SessionStoreError> {
        self.0.write(id.into(), state).await.map_err(to_error)
    }

    async fn delete(&self, id: &str) -> Result<(), SessionStoreError> {
        self.0.remove(id.into()).await.map(drop).map_err(to_error)
    }
}
