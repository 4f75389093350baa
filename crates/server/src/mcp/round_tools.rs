//! The tools `elicit_next`, `elicit_submit`, `elicit_result`, `elicit_cancel` and `elicit_render`.

use askpanel_assets::page;
use askpanel_dialects::Envelope;
use rmcp::model::CallToolRequestParams;
use serde_json::{Value, json};

use super::attachments;
use super::reply::ToolReply;
use super::server::{Context, McpServer};
use crate::api::{ApiError, requests};
use crate::rounds::{Purpose, temp_files};
use crate::store::Via;

pub(super) fn token(arguments: &Value) -> Result<&str, ApiError> {
    arguments["token"]
        .as_str()
        .ok_or_else(|| ApiError::bad_request("/token: expected the token that elicit returned"))
}

impl McpServer {
    pub(super) async fn next(
        &self,
        arguments: &Value,
        call: &CallToolRequestParams,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        self.continue_interview(token(arguments)?, call, context).await
    }

    pub(super) async fn submit(&self, arguments: &Value) -> Result<ToolReply, ApiError> {
        // Pasted JSON may hold the person's answer key. The caller is still the model, so approvals are refused.
        let credential = self.rounds.authenticate(token(arguments)?).await?;
        if self.rounds.get(credential.key).await?.is_approval {
            return Err(ApiError::approval_needs_person());
        }
        let round = self.rounds.submit(credential, arguments, Via::Tool).await?;
        self.rounds.mark_delivered(credential.key, &round).await;
        let mut state = round.result();
        // The caller has just sent the files, so they are not sent back.
        attachments::extract_files(&mut state);
        Ok(ToolReply::Body(state))
    }

    pub(super) async fn result(&self, arguments: &Value, context: &Context) -> Result<ToolReply, ApiError> {
        let round = self.wait(token(arguments)?, self.wait_time(arguments, context)?, context).await?;
        let mut body = self.result_for_model(token(arguments)?, &round).await?;
        if arguments["includeRequest"] == true && round.purpose != Purpose::Review {
            body["request"] = round.request.to_value().into();
        }
        Ok(self.with_files(body, token(arguments)?, round.expires_at))
    }

    pub(super) async fn cancel(&self, arguments: &Value) -> Result<ToolReply, ApiError> {
        let token = token(arguments)?;
        let outcome = self.rounds.cancel(token.into()).await?;
        // If answers arrived before the cancellation, they are returned.
        let Ok(round) = self.rounds.get(token).await else { return Ok(ToolReply::Body(outcome)) };
        Ok(self.with_files(self.result_for_model(token, &round).await?, token, round.expires_at))
    }

    /// Writes the page to a file, because a megabyte of HTML would flood the model's context.
    pub(super) async fn render(&self, arguments: &Value, context: &Context) -> Result<ToolReply, ApiError> {
        let (request, wait_time) = (requests::ask_set(arguments)?, self.wait_time(arguments, context)?);
        let opened =
            self.rounds.open(&self.with_source(request.clone(), context), Purpose::Questions).await?;
        let token = &opened.token;
        let html = page::render(Envelope { token: Some(token.clone()), ..Envelope::default() }, &request);
        let expires_at = self.rounds.get(token).await?.expires_at;
        let path = temp_files::write(token, expires_at, "questions.html", html.as_bytes())
            .map_err(ApiError::internal)?;
        let next =
            "Have the person open this file and paste back its JSON. Pass that to elicit_submit as it is.";
        let pending =
            json!({ "pending": true, "token": token, "path": path.to_string_lossy(), "next": next });
        if wait_time.is_zero() {
            Ok(ToolReply::Body(pending))
        } else {
            self.show_and_wait(&opened, pending, wait_time, context).await
        }
    }
}
