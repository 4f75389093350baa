//! The tools beside `elicit`.

use askpanel_core::internal::Envelope;
use rmcp::model::CallToolRequestParams;
use serde_json::{Value, json};

use super::attachments;
use super::reply::ToolReply;
use super::server::{Context, Server};
use crate::refusal::Refusal;
use crate::rounds::{Purpose, Via, files};
use crate::{arguments, page};

pub(super) fn token(arguments: &Value) -> Result<&str, Refusal> {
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
        // JSON that the person has pasted has their answer key. It is still the model that calls this.
        let pass = self.rounds.pass_for(token(arguments)?).await?;
        if self.rounds.get(pass.key).await?.is_approval {
            return Err(Refusal::only_the_person());
        }
        let mut state = self.rounds.submit(pass, arguments, Via::Tool).await?.state();
        // Whoever has sent them has no need to get them back.
        attachments::take_out(&mut state);
        Ok(ToolReply::Body(state))
    }

    pub(super) async fn result(&self, arguments: &Value, context: &Context) -> Result<ToolReply, Refusal> {
        let round = self.wait(token(arguments)?, self.patience(arguments, context)?, context).await?;
        let mut body = self.standing(token(arguments)?, &round).await?;
        if arguments["includeRequest"] == true && round.purpose != Purpose::Review {
            body["request"] = round.request.to_value().into();
        }
        Ok(self.with_files(body, token(arguments)?, round.expires_at))
    }

    pub(super) async fn cancel(&self, arguments: &Value) -> Result<ToolReply, Refusal> {
        let token = token(arguments)?;
        let standing = self.rounds.cancel(token.into()).await?;
        // Answers that came first stand.
        let Ok(round) = self.rounds.get(token).await else { return Ok(ToolReply::Body(standing)) };
        Ok(self.with_files(self.standing(token, &round).await?, token, round.expires_at))
    }

    /// The page is a file, because a megabyte of HTML would flood the model's context.
    pub(super) async fn render(&self, arguments: &Value, context: &Context) -> Result<ToolReply, Refusal> {
        let (request, patience) = (arguments::ask_set(arguments)?, self.patience(arguments, context)?);
        let opened = self.rounds.open(&self.attributed(request.clone(), context), Purpose::Questions).await?;
        let token = &opened.token;
        let html = page::render(Envelope { token: Some(token.clone()), ..Envelope::default() }, &request);
        let expires_at = self.rounds.get(token).await?.expires_at;
        let path =
            files::write(token, expires_at, "questions.html", html.as_bytes()).map_err(Refusal::internal)?;
        let next =
            "Have the person open this file and paste back its JSON. Pass that to elicit_submit as it is.";
        let pending =
            json!({ "pending": true, "token": token, "path": path.to_string_lossy(), "next": next });
        if patience.is_zero() {
            Ok(ToolReply::Body(pending))
        } else {
            self.see_through(&opened, pending, patience, context).await
        }
    }
}
