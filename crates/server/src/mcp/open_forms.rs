//! Tracks the native forms that a client is showing, for protocols before 2026-07-28.
//!
//! A call must return before its host times out, while the person may still be typing. So a form can outlive its call.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::{CustomRequest, ServerRequest};
use rmcp::service::{Peer, PeerRequestOptions};
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};

use crate::rounds::Rounds;
use crate::store::SecretHash;

/// Longer than any round lasts.
const FOREVER: Duration = Duration::from_secs(u32::MAX as u64);

#[derive(Clone)]
pub(super) struct ShownForm {
    /// The outcome, once there is one. The error says why the form got no answer.
    pub(super) outcome: watch::Receiver<Option<Result<(), String>>>,
    /// Closes the form when the host cancels the call that waits for it.
    pub(super) cancel: Arc<Notify>,
}

#[derive(Clone, Default)]
pub struct OpenForms(Arc<Mutex<HashMap<SecretHash, ShownForm>>>);

impl OpenForms {
    fn all(&self) -> MutexGuard<'_, HashMap<SecretHash, ShownForm>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the form that is open for a round. If there is none, it spawns `show` to open one.
    pub(super) fn get_or_show(
        &self,
        key: SecretHash,
        cancel: Arc<Notify>,
        show: impl Future<Output = Result<(), String>> + Send + 'static,
    ) -> ShownForm {
        let start = || {
            let ((report, outcome), forms) = (watch::channel(None), self.clone());
            tokio::spawn(async move {
                let result = show.await;
                forms.all().remove(&key);
                report.send_replace(Some(result));
            });
            ShownForm { outcome, cancel }
        };
        self.all().entry(key).or_insert_with(start).clone()
    }
}

/// Sends a form, and returns the client's reply. The form is closed if its round ends in another way, because
/// its answer would be lost.
pub(super) async fn send(
    form: Value,
    peer: &Peer<RoleServer>,
    rounds: &Rounds,
    key: SecretHash,
    cancel: &Notify,
) -> Result<Value, String> {
    let request = ServerRequest::CustomRequest(CustomRequest::new("elicitation/create", Some(form)));
    let no_answer = |reason: &dyn Display| format!("The form got no answer ({reason}).");
    let mut sent = peer
        .send_request_with_option(request, PeerRequestOptions::default())
        .await
        .map_err(|error| no_answer(&error))?;
    let reason = tokio::select! {
        reply = &mut sent.rx => {
            let reply = reply.map_err(|error| no_answer(&error))?;
            return reply.map(|reply| json!(reply)).map_err(|error| no_answer(&error));
        }
        _ = rounds.wait(key, FOREVER) => "the round has ended",
        () = cancel.notified() => "the call was cancelled",
    };
    let _ = sent.cancel(Some(reason.to_owned())).await;
    Err(no_answer(&reason))
}
