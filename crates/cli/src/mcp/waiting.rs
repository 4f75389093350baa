//! From a round that is open to its answers, within one call.

use std::convert::Infallible;
use std::path::Path;
use std::time::Duration;

use askpanel_core::Source;
use askpanel_core::internal::read_delivered;
use rmcp::model::ProgressNotificationParam;
use serde_json::{Value, json};

use super::reply::ToolReply;
use super::server::{Context, Server};
use crate::refusal::Refusal;
use crate::rounds::{Purpose, Round};
use crate::{browser, git, reviews};

const PROGRESS_EVERY: Duration = Duration::from_secs(10);

impl Server {
    pub(super) fn patience(&self, arguments: &Value) -> Result<Duration, Refusal> {
        let milliseconds = arguments["waitMs"].as_f64().or(arguments["waitMs"].is_null().then_some(0.0));
        let milliseconds =
            milliseconds.ok_or_else(|| Refusal::bad_request("/waitMs: expected a number of milliseconds"))?;
        Ok(Duration::from_millis(milliseconds as u64).min(self.max_wait))
    }

    /// The client, and where it works.
    pub(super) fn source(&self, context: &Context) -> Option<Source> {
        let agent = context.client_info().map(|client| client.title.unwrap_or(client.name));
        if self.is_local {
            git::source(agent.as_deref(), Path::new("."))
        } else {
            Source::read(&json!({ "agent": agent }))
        }
    }

    /// Puts a new round before the person if that is this server's job, and waits. `pending` is the result until it is answered.
    pub(super) async fn see_through(
        &self,
        token: &str,
        mut pending: Value,
        patience: Duration,
        context: &Context,
    ) -> Result<ToolReply, Refusal> {
        if let Some(link) = self.link(token).filter(|_| self.opens) {
            // Nobody would see the form while the link is held back.
            if browser::reach(&self.rounds.presence, &link).await.is_err() {
                return Ok(ToolReply::Body(pending));
            }
            let wait = self.max_wait.as_millis();
            pending["next"] = format!("The person has the form. Call elicit_result with waitMs {wait} until it has answers. If they see none, show them panelUrl.").into();
            pending.as_object_mut().into_iter().for_each(|fields| drop(fields.shift_remove("text")));
        }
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
                let mut body = self.standing(token, &round);
                body["token"] = token.into();
                Ok(self.with_files(body, token, round.expires_at))
            }
            Err(refusal) => {
                // The client has no token, so nobody could collect an answer.
                self.rounds.withdraw(token).await?;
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
    async fn report_progress(&self, token: &str, context: &Context) -> Option<Infallible> {
        let asked = context.meta.get_progress_token()?;
        let mut progress = ProgressNotificationParam::new(asked, 0.0);
        progress.message = self.link(token).map(|link| format!("Waiting for answers at {link}"));
        while context.peer.notify_progress(progress.clone()).await.is_ok() {
            tokio::time::sleep(PROGRESS_EVERY).await;
            progress.progress += PROGRESS_EVERY.as_secs_f64();
        }
        None
    }

    /// How a round stands, for the model.
    pub(super) fn standing(&self, token: &str, round: &Round) -> Value {
        let answers = round.final_answers().filter(|_| round.purpose == Purpose::Review);
        if let Some([answer]) =
            answers.and_then(|answers| read_delivered(&round.request.set, answers)).as_deref()
        {
            let mut brief = reviews::brief(&round.request.set, answer);
            brief["pending"] = false.into();
            brief["via"] = round.submission.as_ref().map(|submission| submission.via.as_str()).into();
            brief["next"] = "No file was changed. Undo anything rejected, make the person's edits, and act on their comments.".into();
            return brief;
        }
        let mut body = round.state();
        // The link that the round was opened with may have died with its process.
        if let Some(link) = self.link(token).filter(|_| round.final_answers().is_none()) {
            body["panelUrl"] = link.into();
        }
        body
    }
}
