//! The native forms that are up, before protocol 2026-07-28.
//!
//! A call must end before its host gives up on it, and the person may still be typing. So a form outlasts its call.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::{CustomRequest, ServerRequest};
use rmcp::service::{Peer, PeerRequestOptions};
use serde_json::{Value, json};
use tokio::sync::{Notify, watch};

use crate::rounds::{Key, Rounds};

/// Longer than any round lasts.
const FOR_EVER: Duration = Duration::from_secs(u32::MAX as u64);

#[derive(Clone)]
pub(super) struct ShownForm {
    /// What came of it, once anything has. The error says why it got no answer.
    pub(super) outcome: watch::Receiver<Option<Result<(), String>>>,
    /// Takes it down, as the host has cancelled the call that waits for it.
    pub(super) cancel: Arc<Notify>,
}

#[derive(Clone, Default)]
pub struct OpenForms(Arc<Mutex<HashMap<Key, ShownForm>>>);

impl OpenForms {
    fn all(&self) -> MutexGuard<'_, HashMap<Key, ShownForm>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The form that is up for a round. If there is none, `show` runs by itself until it has been dealt with.
    pub(super) fn up_for(
        &self,
        key: Key,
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

/// The client's reply. The form comes down if its round ends another way, as its answer would go nowhere.
pub(super) async fn send(
    form: Value,
    peer: &Peer<RoleServer>,
    rounds: &Rounds,
    key: Key,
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
        _ = rounds.wait(key, FOR_EVER) => "the round has ended",
        () = cancel.notified() => "the call was cancelled",
    };
    let _ = sent.cancel(Some(reason.to_owned())).await;
    Err(no_answer(&reason))
}
