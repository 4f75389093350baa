//! Waits for a round's answers within a tool call.

use std::convert::Infallible;
use std::path::Path;
use std::time::Duration;

use askpanel_core::Source;
use askpanel_core::round::Closure;
use askpanel_dialects::Request;
use askpanel_git::attribution;
use rmcp::model::ProgressNotificationParam;
use serde_json::{Value, json};

use super::reply::ToolReply;
use super::server::{Context, McpServer};
use super::tasks;
use crate::api::ApiError;
use crate::browser::Place;
use crate::rounds::{Purpose, Round, RoundSecrets};
use crate::store::now_ms;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);
const CLAUDE_BACKGROUND_MS: u64 = 120_000;

/// Returns the longest that a call may take, if the client has a limit. Claude Code moves a longer call to
/// the background, and lets its model go on without an answer.
fn client_call_limit(context: &Context) -> Option<Duration> {
    context.client_info().filter(|client| client.name == "claude-code")?;
    let named = std::env::var("CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS").ok().and_then(|text| text.parse().ok());
    let limit = Some(named.unwrap_or(CLAUDE_BACKGROUND_MS)).filter(|limit| *limit > 0)?;
    // The remaining quarter is for reading the changes and starting a browser.
    Some(Duration::from_millis(limit / 4 * 3))
}

impl McpServer {
    /// Returns the text that tells the model what to do while there is no answer.
    pub(super) fn keep_waiting_advice(&self) -> String {
        let wait = self.max_wait.as_millis();
        format!(
            "There is no answer yet, so do not proceed: call elicit_result with waitMs {wait} until there is one."
        )
    }

    pub(super) fn wait_time(&self, arguments: &Value, context: &Context) -> Result<Duration, ApiError> {
        let milliseconds = arguments["waitMs"].as_f64().or(arguments["waitMs"].is_null().then_some(0.0));
        let milliseconds = milliseconds
            .ok_or_else(|| ApiError::bad_request("/waitMs: expected a number of milliseconds"))?;
        Ok(Duration::from_millis(milliseconds as u64)
            .min(self.max_wait)
            .min(client_call_limit(context).unwrap_or(Duration::MAX)))
    }

    /// Adds the client's name and project to a request. A remote client can give any name, so that is only a claim.
    pub(super) fn with_source(&self, request: Request, context: &Context) -> Request {
        let agent = context.client_info().map(|client| client.title.unwrap_or(client.name));
        if self.is_local {
            request.asked_by(attribution(agent.as_deref(), Path::new(".")))
        } else {
            request.claimed_by(Source::read(&json!({ "agent": agent })))
        }
    }

    /// Puts a question before the person if the server has `--open`. Returns whether they will learn of it.
    async fn show(&self, answer_key: &str) -> bool {
        let Some(links) = self.links.as_ref().filter(|_| self.opens_questions) else { return false };
        links
            .show_round(&self.rounds.store.locks, answer_key)
            .await
            .is_ok_and(|place| place != Place::UnattendedInbox)
    }

    /// Opens a new question for the person, and lets the model go on without the answers.
    pub(super) async fn show_and_go_on(
        &self,
        RoundSecrets { token, answer_key }: &RoundSecrets,
        mut pending: Value,
        context: &Context,
    ) -> ToolReply {
        let is_shown = self.show(answer_key).await;
        let opening = if is_shown { "The person has the form." } else { "Show the person panelUrl." };
        if tasks::takes_tasks(context) && is_shown {
            return ToolReply::Task(tasks::task(token, "working", now_ms()));
        }
        pending["next"] = format!("{opening} {}", self.go_on_advice(context)).into();
        pending.as_object_mut().into_iter().for_each(|fields| drop(fields.shift_remove("text")));
        ToolReply::Body(pending)
    }

    /// Opens a new question for the person if the server has `--open`, and then waits for the answers.
    pub(super) async fn show_and_wait(
        &self,
        RoundSecrets { token, answer_key }: &RoundSecrets,
        mut pending: Value,
        wait_time: Duration,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        if self.opens_questions {
            // If nothing opened, the model must show the link, so the call returns without waiting.
            if !self.show(answer_key).await {
                return Ok(ToolReply::Body(pending));
            }
            pending["next"] = format!(
                "The person has the form. {} If they see none, show them panelUrl.",
                self.keep_waiting_advice()
            )
            .into();
            pending.as_object_mut().into_iter().for_each(|fields| drop(fields.shift_remove("text")));
        }
        self.wait_in_opening_call(token, pending, wait_time, context).await
    }

    /// Waits within the call that opened the round. Returns `pending` if no answers come in time.
    pub(super) async fn wait_in_opening_call(
        &self,
        token: &str,
        pending: Value,
        wait_time: Duration,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        if wait_time.is_zero() {
            return Ok(ToolReply::Body(pending));
        }
        let mut has_client = self.has_client.subscribe();
        let outcome = tokio::select! {
            outcome = self.wait(token, wait_time, context) => outcome,
            _ = has_client.wait_for(|has_client| !has_client) => Err(ApiError::bad_request("the client has closed its input")),
        };
        match outcome {
            Ok(round) if round.submission.is_none() => Ok(ToolReply::Body(pending)),
            Ok(round) => {
                let mut body = self.result_for_model(token, &round).await?;
                body["tier"] = "url".into();
                body["token"] = token.into();
                Ok(self.with_files(body, token, round.expires_at))
            }
            Err(error) => {
                // The client has no token, so nobody could collect an answer.
                self.rounds.close(token, Closure::Withdrawn).await?;
                Err(error)
            }
        }
    }

    /// Waits for the round's answers. It fails if the call is cancelled.
    pub(super) async fn wait(
        &self,
        token: &str,
        wait_time: Duration,
        context: &Context,
    ) -> Result<Round, ApiError> {
        tokio::select! {
            biased;
            round = self.rounds.wait(token, wait_time) => round,
            () = context.ct.cancelled() => Err(ApiError::bad_request("the call was cancelled")),
            Some(never) = self.report_progress(token, context), if !wait_time.is_zero() => match never {},
        }
    }

    /// Sends progress notifications, if the client asked for them, so that it does not time out.
    pub(super) async fn report_progress(&self, token: &str, context: &Context) -> Option<Infallible> {
        let asked = context.meta.get_progress_token()?;
        let mut progress = ProgressNotificationParam::new(asked, 0.0);
        let link = self.link_for_model(token, &self.rounds.get(token).await.ok()?).await.ok()?;
        progress.message =
            Some(link.map_or("Waiting for the review".to_owned(), |link| {
                format!("Waiting for answers at {link}")
            }));
        while context.peer.notify_progress(progress.clone()).await.is_ok() {
            tokio::time::sleep(PROGRESS_INTERVAL).await;
            progress.progress += PROGRESS_INTERVAL.as_secs_f64();
        }
        None
    }

    /// Returns a round's result, with advice on what the model should do next.
    pub(super) async fn result_for_model(&self, token: &str, round: &Round) -> Result<Value, ApiError> {
        self.rounds.mark_delivered(token.into(), round).await;
        let mut body = round.result();
        if round.submission.is_none() {
            body["next"] = self.keep_waiting_advice().into();
        } else if round.purpose == Purpose::Review {
            round.record_in_history();
            body["next"] = "No file was changed. Undo anything rejected, make the person's edits, and act on their comments.".into();
        }
        // The link is sent again, because the process that served the first one may have exited.
        if round.final_answers().is_none()
            && let Some(link) = self.link_for_model(token, round).await?
        {
            body["panelUrl"] = link.into();
        }
        Ok(body)
    }
}
