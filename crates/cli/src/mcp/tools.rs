//! The tools beside `elicit`.

use std::time::Duration;

use askpanel_core::internal::Envelope;
use rmcp::model::CallToolRequestParams;
use serde_json::{Value, json};

use super::attachments;
use super::reply::ToolReply;
use super::server::{Context, Server};
use crate::http::panel_url;
use crate::refusal::Refusal;
use crate::rounds::{Via, files};
use crate::{arguments, page};

fn token(arguments: &Value) -> Result<&str, Refusal> {
    arguments["token"]
        .as_str()
        .ok_or_else(|| Refusal::bad_request("/token: expected the token that elicit returned"))
}

impl Server {
    pub(super) async fn next(
        &self,
        arguments: &Value,
        call: &CallToolRequestParams,
        context: &Context,
    ) -> Result<ToolReply, Refusal> {
        self.interview(token(arguments)?, call, context).await
    }

    pub(super) async fn submit(&self, arguments: &Value) -> Result<ToolReply, Refusal> {
        let mut state = self.rounds.submit(token(arguments)?, arguments, Via::Tool).await?.state();
        // Whoever has sent them has no need to get them back.
        attachments::take_out(&mut state);
        Ok(ToolReply::Body(state))
    }

    pub(super) async fn result(&self, arguments: &Value, context: &Context) -> Result<ToolReply, Refusal> {
        let wait_ms = match &arguments["waitMs"] {
            Value::Null => 0.0,
            given => given
                .as_f64()
                .ok_or_else(|| Refusal::bad_request("/waitMs: expected a number of milliseconds"))?,
        };
        let wait = self.rounds.wait(token(arguments)?, Duration::from_millis(wait_ms as u64));
        let round = context
            .ct
            .run_until_cancelled(wait)
            .await
            .ok_or_else(|| Refusal::bad_request("the call was cancelled"))??;
        let mut body = round.state();
        // The link that the round was opened with may have died with its process.
        if round.final_answers().is_none() && !self.base_url.is_empty() {
            body["panelUrl"] = panel_url(&self.base_url, token(arguments)?).into();
        }
        if arguments["includeRequest"] == true {
            body["request"] = round.request.to_value().into();
        }
        Ok(self.with_files(body, token(arguments)?, round.expires_at))
    }

    /// The page is a file, because a megabyte of HTML would flood the model's context.
    pub(super) async fn render(&self, arguments: &Value) -> Result<ToolReply, Refusal> {
        let request = arguments::ask_set(arguments)?;
        let token = self.rounds.open(&request, None).await?;
        let html =
            page::render(&Envelope { token: Some(token.clone()), ..Envelope::default() }.holding(&request));
        let expires_at = self.rounds.get(&token).await?.expires_at;
        let path =
            files::write(&token, expires_at, "questions.html", html.as_bytes()).map_err(Refusal::internal)?;
        let next =
            "Have the person open this file and paste back its JSON. Pass that to elicit_submit as it is.";
        Ok(ToolReply::Body(
            json!({ "pending": true, "token": token, "path": path.to_string_lossy(), "next": next }),
        ))
    }
}
