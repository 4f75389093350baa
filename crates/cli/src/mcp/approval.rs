//! Getting a review to the person without the model, which must not be able to answer it.

use askpanel_core::Tier;
use askpanel_core::internal::Request;
use serde_json::{Value, json};

use super::elicit::client_support;
use super::reply::ToolReply;
use super::server::{Context, Server, WIDGET_URI};
use super::tools::token;
use crate::browser;
use crate::refusal::Refusal;
use crate::rounds::presence::{INBOX, INBOX_PAGE};
use crate::rounds::{Holder, Opened, Pass, Purpose, Terms, Via};

/// A host keeps this tool from its model. Hosts may drop a result's `_meta`, so the widget can be sent no answer key.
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

impl Server {
    /// Names the client, if it draws widgets. Any other would show the widget's tool to its model.
    pub(super) fn widget_host(&self, context: &Context) -> Option<String> {
        let is_allowed = self.allowed_tiers.server.as_ref().is_none_or(|tiers| tiers.contains(&Tier::Apps));
        let name = context.client_info().map(|client| client.name).unwrap_or_default();
        (is_allowed && client_support(context).apps)
            .then(|| format!("{name} on {}", if self.is_local { "stdio" } else { "HTTP" }))
    }

    /// The model gets the link only if there is no widget, inbox or browser.
    pub(super) async fn review(
        &self,
        request: Request,
        arguments: &Value,
        context: &Context,
    ) -> Result<ToolReply, Refusal> {
        let (presence, patience) = (&self.rounds.presence, self.patience(arguments, context)?);
        let has_own_way = presence.is_held(INBOX_PAGE) || (self.opens && browser::can_reach(presence));
        let widget_host = self.widget_host(context).filter(|_| !has_own_way || self.links.is_none());
        let links = self.links.as_ref().filter(|_| widget_host.is_none());
        if links.is_none() && widget_host.is_none() {
            return Err(Refusal::bad_request(
                "a review needs a link, and this server's --tiers leave `url` out; use elicit",
            ));
        }
        let terms = Terms { purpose: Purpose::Review, widget_host, ..Terms::default() };
        let Opened { token, answer_key } =
            self.rounds.open(&self.attributed(request, context), terms).await?;
        let mut pending = json!({ "pending": true, "token": token, "tier": "url" });
        let if_unseen = "If they see none, they can run `askpanel inbox`.";
        let Some(links) = links else {
            (pending["tier"], pending["reviewTool"]) = ("apps".into(), WIDGET_TOOL.into());
            pending["next"] = format!("The person sees the review. Do not proceed: end your turn, and call elicit_result once they have answered. {if_unseen}").into();
            return Ok(ToolReply::Body(pending));
        };
        let is_reached = if self.is_local {
            links.reach(presence, &answer_key).await.is_ok()
        } else {
            presence.is_held(INBOX)
        };
        if is_reached {
            pending["next"] =
                format!("The person has the review. {} {if_unseen}", self.keep_waiting()).into();
            return self.first_wait(&token, pending, patience, context).await;
        }
        pending["panelUrl"] = links.to(&self.rounds.share_with_asker(&token).await?).into();
        pending["next"] =
            format!("Show the person panelUrl, and do not open it yourself. {}", self.keep_waiting()).into();
        Ok(ToolReply::Body(pending))
    }

    pub(super) async fn serve_widget(
        &self,
        arguments: &Value,
        context: &Context,
    ) -> Result<ToolReply, Refusal> {
        let pass = Pass { key: token(arguments)?.into(), holder: Holder::Person };
        let mut round = self.rounds.get(pass.key).await?;
        if round.widget_host.is_none() || round.widget_host != self.widget_host(context) {
            return Err(Refusal::only_the_person());
        }
        if !arguments["answers"].is_null() {
            round = self.rounds.submit(pass, arguments, Via::Widget).await?;
        }
        let mut body = json!({ "pending": round.submission.is_none(), "answers": round.final_answers() });
        if arguments["includeRequest"] == true {
            body["request"] = round.request.to_value().into();
        }
        Ok(ToolReply::Body(body))
    }
}
