//! The tools `elicit` and `ask_user_question`. Each opens a round on the tier that the core chooses, and
//! tells the agent what to do next.

use askpanel_assets::page;
use askpanel_core::kinds::Kind;
use askpanel_core::tiers::{AllowedTiers, ClientSupport, Interview, Route, relay_text, route};
use askpanel_core::{AskSet, Tier};
use askpanel_dialects::{Channel, Envelope, Request};
use rmcp::model::CallToolRequestParams;
use serde_json::{Value, json};

use super::native_forms::FormState;
use super::reply::ToolReply;
use super::server::{Context, McpServer, WIDGET_URI};
use crate::api::{ApiError, problems};
use crate::browser;
use crate::rounds::{RoundOptions, RoundSecrets};

/// The spec says that the text tier returns the AskSet. A larger one is left out, because hosts drop large results.
const MAX_ECHO_BYTES: usize = 20_000;

impl McpServer {
    pub(super) async fn elicit(
        &self,
        request: Result<Request, ApiError>,
        arguments: &Value,
        call: &CallToolRequestParams,
        context: &Context,
    ) -> Result<ToolReply, ApiError> {
        let (request, call_tiers) = match (request, supported_tiers(arguments)) {
            (Ok(request), Ok(tiers)) => (request, tiers),
            (request, tiers) => {
                let errors =
                    [request.err(), tiers.err()].into_iter().flatten().flat_map(|error| error.errors);
                return Err(ApiError::bad_requests(errors.collect()));
            }
        };
        let (request, wait_time) = (self.with_source(request, context), self.wait_time(arguments, context)?);
        let (set, is_background) = (&request.set, arguments["background"] == true);
        let route = self.route(set, call_tiers, context, !wait_time.is_zero(), is_background);
        let reply = if route.tier == Tier::Elicitation {
            // From protocol 2026-07-28 on, the client repeats this call with the answer to the first form.
            let token = match FormState::from_call(call) {
                Some(open) => open.token,
                None => {
                    let options =
                        RoundOptions { interview: Some(Interview::default()), ..RoundOptions::default() };
                    self.rounds.open(&request, options).await?.token
                }
            };
            self.continue_interview(&token, call, context).await?
        } else {
            let is_background = is_background && route.tier == Tier::Url;
            let expects_receipt = is_background || (self.opens_questions && route.tier == Tier::Url);
            let opened = self
                .rounds
                .open(&request, RoundOptions { is_background, expects_receipt, ..RoundOptions::default() })
                .await?;
            expects_receipt.then(|| self.follow_up(&opened.token, context));
            let pending = self.pending(set, &opened, &route);
            // Only a link can be waited for. A widget or relayed text reaches the person when this call returns.
            if is_background {
                self.show_and_go_on(&opened, pending, context).await
            } else if route.tier == Tier::Url {
                self.show_and_wait(&opened, pending, wait_time, context).await?
            } else {
                ToolReply::Body(pending)
            }
        };
        let (mut body, mut blocks) = match reply {
            ToolReply::Body(body) => (body, Vec::new()),
            ToolReply::WithContent { body, blocks } => (body, blocks),
            form => return Ok(form),
        };
        if !set.warnings().is_empty() {
            body["warnings"] = problems::warnings(set.warnings());
        }
        blocks.extend(route.is_legacy.then(|| embedded_widget(&request, body["token"].as_str())));
        Ok(ToolReply::Opened { body, elicitkit_meta: elicitkit_meta(&route), blocks })
    }

    fn route(
        &self,
        set: &AskSet,
        call: Option<Vec<Tier>>,
        context: &Context,
        waits: bool,
        is_background: bool,
    ) -> Route {
        let (mut client, mut allowed) =
            (client_support(context), AllowedTiers { call, ..self.allowed_tiers.clone() });
        let lacks_field = client.elicitation && lacks_a_field(set, context);
        // A native form would hold the call up.
        client.elicitation &= !lacks_field && !is_background && self.can_receive_form_reply(context);
        let can_show_round = self.opens_questions && browser::can_show_round(&self.rounds.store.locks);
        // When the tiers are listed explicitly, the router considers a link for any AskSet.
        if lacks_field
            || !self.can_receive_form_reply(context)
            || can_show_round
            || is_background
            || (waits && !client.elicitation)
        {
            allowed.server.get_or_insert_with(|| vec![Tier::Apps, Tier::Url, Tier::Elicitation, Tier::Tui]);
        }
        route(set, client, &allowed)
    }

    fn pending(
        &self,
        set: &AskSet,
        RoundSecrets { token, answer_key }: &RoundSecrets,
        route: &Route,
    ) -> Value {
        let mut body = json!({ "pending": true, "token": token, "tier": route.tier.as_str() });
        let next = match route.tier {
            Tier::Apps => {
                body["panelUri"] = WIDGET_URI.into();
                // A host may announce that it draws widgets, and draw nothing.
                if let Some(text) = Some(relay_text(set)).filter(|text| text.len() <= MAX_ECHO_BYTES) {
                    body["text"] = text.into();
                }
                if let Some(link) = self.link(answer_key) {
                    body["panelUrl"] = link.into();
                    "The person sees a form. End your turn; their answers come as a message, or from elicit_result. \
                     If they see none, show them panelUrl, or put `text` to them and call elicit_submit."
                } else {
                    "The person sees a form. End your turn; their answers come as a message, or from elicit_result. \
                     If they see none, put `text` to them and call elicit_submit."
                }
            }
            Tier::Url => {
                body["panelUrl"] = self.link(answer_key).into();
                body["text"] = relay_text(set).into();
                "Show the person panelUrl, then call elicit_result with waitMs 25000 until it has answers. \
                 If they cannot open the link, put `text` to them and call elicit_submit."
            }
            _ => {
                body["text"] = relay_text(set).into();
                if set.as_value().to_string().len() <= MAX_ECHO_BYTES {
                    body["askSet"] = set.as_value().clone();
                }
                "Put the questions in `text` to the person, without the ids. Then call elicit_submit with their answers."
            }
        };
        body["next"] = self.with_max_wait(next).into();
        if route.is_fallback {
            body["fallback"] = "No tier on offer suits these questions, so they are given as text.".into();
        }
        body
    }
}

fn supported_tiers(arguments: &Value) -> Result<Option<Vec<Tier>>, ApiError> {
    let list = &arguments["supportedTiers"];
    let tiers =
        list.as_array().and_then(|words| words.iter().map(|word| Tier::from_word(word.as_str()?)).collect());
    if tiers.is_none() && !list.is_null() {
        return Err(ApiError::bad_request(format!(
            "/supportedTiers: expected a list of some of {}",
            json!(Tier::words())
        )));
    }
    Ok(tiers)
}

pub(super) fn client_support(context: &Context) -> ClientSupport {
    let capabilities = json!(context.client_capabilities());
    let elicitation = &capabilities["elicitation"];
    ClientSupport {
        apps: capabilities["extensions"]["io.modelcontextprotocol/ui"].is_object(),
        // An empty capability means forms; one that names only `url` does not.
        elicitation: elicitation.is_object()
            && (elicitation["form"].is_object() || elicitation["url"].is_null()),
    }
}

/// Returns whether the client's native form cannot show an ask. Codex's terminal has no field for a number or
/// for several choices, and submits the form without them.
fn lacks_a_field(set: &AskSet, context: &Context) -> bool {
    let is_lacking = |kind: &Kind| match kind {
        Kind::Select(select) => select.multiple,
        Kind::Matrix(matrix) => matrix.multiple,
        kind => matches!(kind, Kind::Number(_) | Kind::Slider(_) | Kind::Rating(_)),
    };
    context.client_info().is_some_and(|client| client.name.starts_with("codex"))
        && set.asks().iter().any(|ask| is_lacking(&ask.kind))
}

fn elicitkit_meta(route: &Route) -> Value {
    let host_tiers: Value = route.host_tiers.iter().map(|tier| tier.as_str()).collect();
    let mut meta = json!({ "renderedTier": route.tier.as_str(), "hostTiers": host_tiers });
    if let Some(reason) = route.slow_reason {
        meta["routedAwayFromElicitation"] = true.into();
        meta["routeReason"] = reason.into();
    }
    meta
}

fn embedded_widget(request: &Request, token: Option<&str>) -> Value {
    let envelope =
        Envelope { token: token.map(str::to_owned), channel: Channel::McpUi, ..Envelope::default() };
    let text = page::render(envelope, request);
    json!({ "type": "resource", "resource": { "uri": WIDGET_URI, "mimeType": "text/html", "text": text } })
}
