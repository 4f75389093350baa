//! From a round that is open to its answers, within one call.

use std::convert::Infallible;
use std::path::Path;
use std::time::Duration;

use askpanel_core::Source;
use askpanel_core::internal::{Closure, Request};
use rmcp::model::ProgressNotificationParam;
use serde_json::{Value, json};

use super::reply::ToolReply;
use super::server::{Context, Server};
use crate::git;
use crate::refusal::Refusal;
use crate::rounds::{Opened, Purpose, Round};

const PROGRESS_EVERY: Duration = Duration::from_secs(10);
const CLAUDE_BACKGROUND_MS: u64 = 120_000;

/// Claude Code moves a longer call to the background, and lets its model go on without an answer.
fn longest_call(context: &Context) -> Option<Duration> {
    context.client_info().filter(|client| client.name == "claude-code")?;
    let named = std::env::var("CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS").ok().and_then(|text| text.parse().ok());
    let limit = Some(named.unwrap_or(CLAUDE_BACKGROUND_MS)).filter(|limit| *limit > 0)?;
    // The rest is for reading the changes and starting a browser.
    Some(Duration::from_millis(limit / 4 * 3))
}

impl Server {
    /// What the model is to do while there is no answer.
    pub(super) fn keep_waiting(&self) -> String {
        let wait = self.max_wait.as_millis();
        format!(
            "There is no answer yet, so do not proceed: call elicit_result with waitMs {wait} until there is one."
        )
    }

    pub(super) fn patience(&self, arguments: &Value, context: &Context) -> Result<Duration, Refusal> {
        let milliseconds = arguments["waitMs"].as_f64().or(arguments["waitMs"].is_null().then_some(0.0));
        let milliseconds =
            milliseconds.ok_or_else(|| Refusal::bad_request("/waitMs: expected a number of milliseconds"))?;
        Ok(Duration::from_millis(milliseconds as u64)
            .min(self.max_wait)
            .min(longest_call(context).unwrap_or(Duration::MAX)))
    }

    /// Names the client, and where it works. A remote one can give any name.
    pub(super) fn attributed(&self, request: Request, context: &Context) -> Request {
        let agent = context.client_info().map(|client| client.title.unwrap_or(client.name));
        if self.is_local {
            request.asked_by(git::source(agent.as_deref(), Path::new(".")))
        } else {
            request.claimed_by(Source::read(&json!({ "agent": agent })))
        }
    }

    /// Puts a new question before the person if that is this server's job, and waits.
    pub(super) async fn see_through(
        &self,
        Opened { token, answer_key }: &Opened,
        mut pending: Value,
        patience: Duration,
        context: &Context,
    ) -> Result<ToolReply, Refusal> {
        if let Some(links) = self.links.as_ref().filter(|_| self.opens) {
            // Nobody would see the form while the link is held back.
            if links.reach(&self.rounds.presence, answer_key).await.is_err() {
                return Ok(ToolReply::Body(pending));
            }
            pending["next"] = format!(
                "The person has the form. {} If they see none, show them panelUrl.",
                self.keep_waiting()
            )
            .into();
            pending.as_object_mut().into_iter().for_each(|fields| drop(fields.shift_remove("text")));
        }
        self.first_wait(token, pending, patience, context).await
    }

    /// The wait of the call that has opened a round. `pending` is its result unless that is answered.
    pub(super) async fn first_wait(
        &self,
        token: &str,
        pending: Value,
        patience: Duration,
        context: &Context,
    ) -> Result<ToolReply, Refusal> {
        if patience.is_zero() {
            return Ok(ToolReply::Body(pending));
        }
        let mut has_client = self.has_client.subscribe();
        let outcome = tokio::select! {
            outcome = self.wait(token, patience, context) => outcome,
            _ = has_client.wait_for(|has_client| !has_client) => Err(Refusal::bad_request("the client has closed its input")),
        };
        match outcome {
            Ok(round) if round.submission.is_none() => Ok(ToolReply::Body(pending)),
            Ok(round) => {
                let mut body = self.standing(token, &round).await?;
                body["tier"] = "url".into();
                body["token"] = token.into();
                Ok(self.with_files(body, token, round.expires_at))
            }
            Err(refusal) => {
                // The client has no token, so nobody could collect an answer.
                self.rounds.close(token, Closure::Withdrawn).await?;
                Err(refusal)
            }
        }
    }

    /// Ends early if the call is cancelled.
    pub(super) async fn wait(
        &self,
        token: &str,
        patience: Duration,
        context: &Context,
    ) -> Result<Round, Refusal> {
        tokio::select! {
            biased;
            round = self.rounds.wait(token, patience) => round,
            () = context.ct.cancelled() => Err(Refusal::bad_request("the call was cancelled")),
            Some(never) = self.report_progress(token, context), if !patience.is_zero() => match never {},
        }
    }

    /// Keeps a client that asked for progress from giving up.
    pub(super) async fn report_progress(&self, token: &str, context: &Context) -> Option<Infallible> {
        let asked = context.meta.get_progress_token()?;
        let mut progress = ProgressNotificationParam::new(asked, 0.0);
        let link = self.link_for_model(token, &self.rounds.get(token).await.ok()?).await.ok()?;
        progress.message =
            Some(link.map_or("Waiting for the review".to_owned(), |link| {
                format!("Waiting for answers at {link}")
            }));
        while context.peer.notify_progress(progress.clone()).await.is_ok() {
            tokio::time::sleep(PROGRESS_EVERY).await;
            progress.progress += PROGRESS_EVERY.as_secs_f64();
        }
        None
    }

    /// How a round stands, for the model.
    pub(super) async fn standing(&self, token: &str, round: &Round) -> Result<Value, Refusal> {
        let mut body = round.state();
        if round.submission.is_none() {
            body["next"] = self.keep_waiting().into();
        } else if round.purpose == Purpose::Review {
            body["next"] = "No file was changed. Undo anything rejected, make the person's edits, and act on their comments.".into();
        }
        // The link that the round was opened with may have died with its process.
        if round.final_answers().is_none()
            && let Some(link) = self.link_for_model(token, round).await?
        {
            body["panelUrl"] = link.into();
        }
        Ok(body)
    }
}
