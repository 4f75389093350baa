//! Shows a review to the person without giving the model a way to answer it.

use askpanel_core::Tier;
use askpanel_dialects::Request;
use askpanel_reviews::{History, Replies};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::ask_tools::client_support;
use super::diagrams::add_diagrams;
use super::reply::ToolReply;
use super::round_tools::token;
use super::server::{Context, McpServer, WIDGET_URI};
use crate::api::ApiError;
use crate::browser::{self, Place};
use crate::rounds::{Credential, Purpose, Role, RoundOptions, RoundSecrets};
use crate::store::{INBOX_PAGE_LOCK, Via};

/// The tool through which a chat widget shows and answers a review. Hosts hide it from their model. The
/// widget cannot be sent an answer key instead, because hosts may drop a result's `_meta`.
pub(super) const WIDGET_TOOL: &str = "review_panel";

pub(super) fn widget_tool() -> Value {
    json!({
        "name": WIDGET_TOOL,
        "description": "For the widget: shows a review, or takes the person's answers to it.",
        "inputSchema": {
            "type": "object",
            "properties": {
                "token": { "type": "string" },
                "includeRequest": { "type": "boolean" },
                "answers": { "type": "array", "items": { "type": "object" } },
            },
            "required": ["token"],
        },
        "_meta": { "ui": { "resourceUri": WIDGET_URI, "visibility": ["app"] } },
    })
}

impl McpServer {
    /// Returns the client's name if it shows widgets. Any other client would list the widget's tool to its model.
    pub(super) fn widget_host(&self, context: &Context) -> Option<String> {
        let is_allowed = self.allowed_tiers.server.as_ref().is_none_or(|tiers| tiers.contains(&Tier::Apps));
        let name = context.client_info().map(|client| client.name).unwrap_or_default();
        (is_allowed && client_support(context).apps)
            .then(|| format!("{name} on {}", if self.is_local { "stdio" } else { "HTTP" }))
    }

    /// Opens the round for a review. The model gets the link only if there is no widget, inbox or browser.
    pub(super) async fn ask_for_approval(
        &self,
        mut request: Request,
        history: Option<History>,
        arguments: &Value,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        let (locks, wait_time) = (&self.rounds.store.locks, self.wait_time(arguments, context)?);
        let can_show_itself =
            locks.is_held(INBOX_PAGE_LOCK) || (self.opens_questions && browser::can_show_round(locks));
        let widget_host = self.widget_host(context).filter(|_| !can_show_itself || self.links.is_none());
        let links = self.links.as_ref().filter(|_| widget_host.is_none());
        if links.is_none() && widget_host.is_none() {
            return Err(ApiError::bad_request(
                "a review needs a link, and this server's --tiers leave `url` out; use elicit",
            ));
        }
        let replies = Replies::read(&arguments["replies"]);
        let prepare = move || {
            match history {
                Some(history) => history.recall(&mut request, &replies?)?,
                None => replies?.check(&[])?,
            }
            Ok(request)
        };
        let request = tokio::task::spawn_blocking(prepare).await.map_err(ApiError::internal)?;
        let mut request =
            request.map_err(|report| ApiError::from_report(StatusCode::BAD_REQUEST, "", report))?;
        if widget_host.is_some() {
            add_diagrams(&mut request).await;
        }
        let expects_receipt = self.opens_questions && widget_host.is_none();
        let options = RoundOptions {
            purpose: Purpose::Review,
            widget_host,
            history,
            expects_receipt,
            ..RoundOptions::default()
        };
        let RoundSecrets { token, answer_key } =
            self.rounds.open(&self.with_source(request, context), options).await?;
        expects_receipt.then(|| self.follow_up(&token, context));
        let mut pending = json!({ "pending": true, "token": token, "tier": "url" });
        let if_unseen = "If they see none, they can run `askpanel inbox`.";
        let Some(links) = links else {
            (pending["tier"], pending["reviewTool"]) = ("apps".into(), WIDGET_TOOL.into());
            pending["next"] = format!("The person sees the review. Do not proceed: end your turn, and call elicit_result once they have answered. {if_unseen}").into();
            return Ok(ToolReply::Body(pending));
        };
        let place = if self.is_local {
            links.show_round(locks, &answer_key).await.ok()
        } else {
            self.rounds.is_inbox_running().await?.then_some(Place::AttendedInbox)
        };
        if place == Some(Place::UnattendedInbox) {
            pending["next"] = format!(
                "Tell the person that a review waits in askpanel's inbox. {}",
                self.keep_waiting_advice()
            )
            .into();
            return Ok(ToolReply::Body(pending));
        }
        if place.is_some() {
            pending["next"] =
                format!("The person has the review. {} {if_unseen}", self.keep_waiting_advice()).into();
            return self.wait_in_opening_call(&token, pending, wait_time, context).await;
        }
        pending["panelUrl"] = links.to(&self.rounds.share_with_asker(&token).await?).into();
        pending["next"] =
            format!("Show the person panelUrl, and do not open it yourself. {}", self.keep_waiting_advice())
                .into();
        Ok(ToolReply::Body(pending))
    }

    pub(super) async fn serve_widget(
        &self,
        arguments: &Value,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        let credential = Credential { key: token(arguments)?.into(), role: Role::Person };
        let mut round = self.rounds.get(credential.key).await?;
        if round.widget_host.is_none() || round.widget_host != self.widget_host(context) {
            return Err(ApiError::approval_needs_person());
        }
        if !arguments["answers"].is_null() {
            round = self.rounds.submit(credential, arguments, Via::Widget).await?;
        }
        let mut body = json!({ "pending": round.submission.is_none(), "answers": round.final_answers() });
        if arguments["includeRequest"] == true {
            body["request"] = round.request.to_value().into();
        }
        Ok(ToolReply::Body(body))
    }
}
