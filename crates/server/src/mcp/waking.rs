//! Sees to it that answers reach a model whose call has returned without them.

use std::process::Stdio;

use serde_json::json;
use tokio::process::Command;

use super::server::{Context, McpServer};
use crate::rounds::Receipt;
use crate::store::SecretHash;

/// Returns the conversation of Codex that a call comes from.
fn codex_thread(context: &Context) -> Option<String> {
    context.client_info().filter(|client| client.name.starts_with("codex"))?;
    Some(json!(context.meta)["threadId"].as_str()?.to_owned())
}

impl McpServer {
    /// Returns what to tell a model that does not wait for its answers.
    pub(super) fn go_on_advice(&self, context: &Context) -> &'static str {
        // These two are woken by what `askpanel setup` has added to them.
        let has_hook = context
            .client_info()
            .is_some_and(|client| ["claude-code", "opencode"].contains(&client.name.as_str()));
        if self.is_local && (has_hook || codex_thread(context).is_some()) {
            "Go on with work that does not need the answers, or end your turn: they come as a message."
        } else {
            "Go on with work that does not need the answers. Before you end your turn, call elicit_result until it has them."
        }
    }

    /// Follows a round that expects a receipt, for as long as the server runs.
    pub(super) fn follow_up(&self, token: &str, context: &Context) {
        let (rounds, key) = (self.rounds.clone(), SecretHash::from(token));
        tokio::spawn(rounds.clone().report_if_undelivered(key));
        let Some(thread) = codex_thread(context).filter(|_| self.is_local) else { return };
        tokio::spawn(async move {
            let message = rounds.message_to_wake(key).await?;
            // On Windows, npm installs it as a batch file. Only a search finds that, and its arguments may have no line break.
            let message = if cfg!(windows) { message.replace('\n', " ") } else { message };
            let mut codex = Command::new(which::which("codex").ok()?);
            codex.args(["queue".to_owned(), format!("--thread={thread}"), format!("--message={message}")]);
            let status =
                codex.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status().await;
            status.ok().filter(|status| status.success())?;
            rounds
                .send_receipt(key, &Receipt::done("Codex gets your answers as its next message."))
                .await
                .ok()
        });
    }
}
