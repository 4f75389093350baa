//! The MCP server: its tools, its widget, and how a result is put.

mod elicit;
mod elicitation;
mod tools;

use std::time::Duration;

use askpanel_core::internal::Offer;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListResourcesResult,
    ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams, ReadResourceResponse,
    ReadResourceResult, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::refusal::Refusal;
use crate::rounds::Rounds;
use crate::{arguments, page};

/// Also named in tools.json.
const WIDGET_URI: &str = "ui://askpanel/panel.html";
const WIDGET_TYPE: &str = "text/html;profile=mcp-app";

pub const DEFAULT_RETRIES: usize = 2;
/// Just under the minute that most hosts wait for a tool.
pub const DEFAULT_FORM_SECONDS: u64 = 55;

type Context = RequestContext<RoleServer>;

#[derive(Clone)]
pub struct Server {
    pub rounds: Rounds,
    /// Where this process serves panels.
    pub base_url: String,
    pub offer: Offer,
    /// How often an invalid answer to a native form is asked again.
    pub retries: usize,
    /// How long a native form may stay unanswered.
    pub form_timeout: Duration,
    /// A path is of use only to a client on this machine.
    pub writes_files: bool,
}

/// One of rmcp's types from the JSON that the protocol defines for it.
fn model<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}

/// What a tool answers.
enum Reply {
    Body(Value),
    /// A body, the `_meta.elicitkit` of a new round, and any content beside it.
    Opened(Value, Value, Option<Value>),
    /// The params of a form that the client is to show before it calls again with this state.
    Form(Value, String),
}

/// The body goes in both parts, as a host may pass on only one.
fn tool_result(body: Value, more: Option<Value>) -> Result<CallToolResult, ErrorData> {
    let content = [json!({ "type": "text", "text": body.to_string() })].into_iter().chain(more).collect();
    let content = model(content)?;
    let mut result =
        if body["ok"] == false { CallToolResult::error(content) } else { CallToolResult::success(content) };
    result.structured_content = Some(body);
    Ok(result)
}

fn response(reply: Result<Reply, Refusal>) -> Result<CallToolResponse, ErrorData> {
    Ok(match reply {
        Ok(Reply::Body(body)) => tool_result(body, None)?.into(),
        Ok(Reply::Opened(mut body, elicitkit, more)) => {
            let meta = json!({ "elicitkit": elicitkit });
            body["_meta"] = meta.clone();
            let mut result = tool_result(body, more)?;
            result.meta = Some(model(meta)?);
            result.into()
        }
        Ok(Reply::Form(params, state)) => CallToolResponse::InputRequired(model(json!({
            "resultType": "input_required",
            "inputRequests": { elicitation::INPUT_KEY: { "method": "elicitation/create", "params": params } },
            "requestState": state,
        }))?),
        Err(Refusal { status, errors }) => {
            tool_result(json!({ "ok": false, "status": status.as_u16(), "errors": errors }), None)?.into()
        }
    })
}

/// The panel draws its own border.
fn widget(more: (&str, &str)) -> Value {
    let ui = json!({ "permissions": { "clipboardWrite": {} }, "prefersBorder": false });
    json!({ "uri": WIDGET_URI, "mimeType": WIDGET_TYPE, more.0: more.1, "_meta": { "ui": ui } })
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        let mut info =
            ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_resources().build());
        info.server_info = Implementation::new("askpanel", env!("CARGO_PKG_VERSION"));
        info
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListToolsResult, ErrorData> {
        let mut tools: Vec<Tool> =
            model(serde_json::from_str(include_str!("tools.json")).unwrap_or_default())?;
        tools.retain(|tool| self.writes_files || tool.name != "elicit_render");
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        mut call: CallToolRequestParams,
        context: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = Value::from(call.arguments.take().unwrap_or_default());
        response(match call.name.as_ref() {
            "elicit" => self.elicit(arguments::ask_set(&arguments), &arguments, &call, &context).await,
            "ask_user_question" => {
                self.elicit(arguments::questionnaire(&arguments), &arguments, &call, &context).await
            }
            "elicit_next" => self.next(&arguments, &call, &context).await,
            "elicit_submit" => self.submit(&arguments).await,
            "elicit_result" => self.result(&arguments).await,
            "elicit_render" if self.writes_files => self.render(&arguments).await,
            name => return Err(ErrorData::invalid_params(format!("no tool is named {name:?}"), None)),
        })
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(vec![model(widget(("name", "askpanel")))?]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        if request.uri != WIDGET_URI {
            return Err(ErrorData::resource_not_found(format!("the only resource is {WIDGET_URI}"), None));
        }
        Ok(ReadResourceResult::new(vec![model(widget(("text", page::PAGE)))?]).into())
    }
}
