//! Asks through the client's native forms (MCP elicitation), one form in each tool call.
//!
//! Before protocol 2026-07-28 the server sends the client a request. From then on it returns the
//! form, and the client calls again with the reply.

use std::sync::Arc;

use askpanel_core::AskSet;
use askpanel_core::tiers::{Interview, relay_text};
use rmcp::model::CallToolRequestParams;
use serde_json::{Value, json};
use tokio::sync::Notify;

use super::open_forms;
use super::open_forms::ShownForm;
use super::reply::{INPUT_KEY, ToolReply};
use super::server::{Context, McpServer};
use crate::api::ApiError;
use crate::rounds::{Credential, Round};
use crate::store::{Via, now_ms};

const OR_RELAY: &str =
    "You can put `text` to the person yourself, and call elicit_submit with all the answers.";

/// The `requestState` of a form that awaits its reply. A client that forges one can only answer its own round.
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct FormState {
    pub(super) token: String,
    /// The counts of answers and faults so far, so that a repeated reply is not taken for the next form's.
    step: [usize; 2],
    asked_at: i64,
}

impl FormState {
    pub(super) fn from_call(call: &CallToolRequestParams) -> Option<Self> {
        serde_json::from_str(call.request_state.as_deref()?).ok()
    }
}

fn step(interview: &Interview) -> [usize; 2] {
    [interview.answers.len(), interview.faults.len()]
}

fn returns_forms(context: &Context) -> bool {
    context.protocol_version().is_some_and(|version| version.to_string().as_str() >= "2026-07-28")
}

impl McpServer {
    /// The reply to a form that the server sends is a request of its own, which a balancer may give to another replica.
    pub(super) fn can_receive_form_reply(&self, context: &Context) -> bool {
        self.is_local || !self.rounds.store.spans_machines || returns_forms(context)
    }
    /// Shows the round's next form, or takes the reply to it, and returns the round's progress.
    pub(super) async fn continue_interview(
        &self,
        token: &str,
        call: &CallToolRequestParams,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        let round = self.rounds.get(token).await?;
        let Some(before) = round.interview.clone() else {
            return Err(ApiError::bad_request(
                "this round is not on the elicitation tier; use elicit_result or elicit_submit",
            ));
        };
        let protocol = context.protocol_version().map(|version| version.to_string()).unwrap_or_default();
        let form = before.next_form(&round.request.set, self.retries, protocol.as_str() >= "2025-11-25");
        let mut problem = None;
        if let Some(form) = form.filter(|_| round.submission.is_none()) {
            let asked_at = now_ms();
            let outcome = match (
                FormState::from_call(call).filter(|open| open.token == token),
                &call.input_responses,
            ) {
                (Some(open), Some(replies)) => {
                    match replies.get(INPUT_KEY).filter(|_| open.step == step(&before)) {
                        Some(reply) => Ok(self
                            .take_reply(token, &round.request.set, &before, reply, open.asked_at)
                            .await?),
                        None => Err("The reply was not to the current form.".to_owned()),
                    }
                }
                _ if returns_forms(context) => {
                    let state = FormState { token: token.to_owned(), step: step(&before), asked_at };
                    return Ok(ToolReply::Form { params: form, state: json!(state).to_string() });
                }
                _ => self.show_form(token, form, &round, before, context).await,
            };
            problem = outcome.err();
        }
        self.interview_result(token, self.finish_if_done(token).await?, problem).await.map(ToolReply::Body)
    }

    async fn take_reply(
        &self,
        token: &str,
        set: &AskSet,
        before: &Interview,
        reply: &Value,
        asked_at: i64,
    ) -> Result<(), ApiError> {
        let mut after = before.clone();
        after.take_reply(set, reply, now_ms().abs_diff(asked_at));
        self.rounds.update_interview(token, before, &after).await?;
        self.finish_if_done(token).await.map(drop)
    }

    /// Shows a form, and waits for as long as one call may. A reply that comes later still counts.
    async fn show_form(
        &self,
        token: &str,
        form: Value,
        round: &Round,
        before: Interview,
        context: &Context,
    ) -> Result<(), String> {
        let (server, peer, own_token, set) =
            (self.clone(), context.peer.clone(), token.to_owned(), round.request.set.clone());
        let cancel = Arc::new(Notify::new());
        let cancelled = cancel.clone();
        let show = async move {
            let asked_at = now_ms();
            let reply =
                open_forms::send(form, &peer, &server.rounds, (&own_token).into(), &cancelled).await?;
            server
                .take_reply(&own_token, &set, &before, &reply, asked_at)
                .await
                .map_err(|error| error.errors.concat())
        };
        let ShownForm { mut outcome, cancel } = self.open_forms.get_or_show(token.into(), cancel, show);
        tokio::select! {
            Ok(outcome) = outcome.wait_for(Option::is_some) => return outcome.clone().unwrap_or(Ok(())),
            () = tokio::time::sleep(self.form_timeout) => {}
            () = context.ct.cancelled() => cancel.notify_one(),
            Some(never) = self.report_progress(token, context) => match never {},
        }
        Err("The form is still up, and the person may be typing.".to_owned())
    }

    async fn finish_if_done(&self, token: &str) -> Result<Round, ApiError> {
        let round = self.rounds.get(token).await?;
        match &round.interview {
            Some(done)
                if round.submission.is_none() && done.answers.len() == round.request.set.asks().len() =>
            {
                let via = Via::Elicitation { is_provisional: !done.declined_too_fast.is_empty() };
                self.rounds.submit(Credential::from_token(token), &json!(done.answers), via).await
            }
            _ => Ok(round),
        }
    }

    async fn interview_result(
        &self,
        token: &str,
        round: Round,
        problem: Option<String>,
    ) -> Result<Value, ApiError> {
        let mut body = round.result();
        body["token"] = token.into();
        body["tier"] = "elicitation".into();
        let is_pending = round.submission.is_none();
        let interview = round.active_interview().cloned().unwrap_or_default();
        let is_finished = interview.faults.len() > self.retries;

        let mut notes: Vec<String> = problem.into_iter().collect();
        notes.extend(interview.faults.last().map(|fault| format!("The answer was not valid: {fault}")));
        if !interview.declined_too_fast.is_empty() {
            notes.push(
                "The client declined too fast for a person, and may not have shown the form.".to_owned(),
            );
        }
        let has_problem = !notes.is_empty();
        if is_pending {
            body["completed"] = interview.answers.len().into();
            body["total"] = round.request.set.asks().len().into();
            notes.push(
                if is_finished { "It will not be asked again." } else { "Call elicit_next." }.to_owned(),
            );
        }
        if has_problem {
            notes.push(OR_RELAY.to_owned());
            if let Some(link) = self.link_for_model(token, &round).await? {
                body["panelUrl"] = link.into();
                notes.push("Or show them panelUrl, and call elicit_result with waitMs.".to_owned());
            }
            body["text"] = relay_text(&round.request.set).into();
            if is_pending {
                body["answersSoFar"] = json!(interview.answers);
            }
        }
        if !notes.is_empty() {
            body["next"] = notes.join(" ").into();
        }
        Ok(body)
    }
}
