//! The protocol's methods: listing and calling tools, and serving the widget.

use askpanel_assets::page;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CancelTaskParams, GetTaskParams, GetTaskResult, Implementation,
    ListResourcesResult, ListToolsResult, PaginatedRequestParams, ReadResourceRequestParams,
    ReadResourceResponse, ReadResourceResult, ServerCapabilities, ServerConfig, Tool,
};
use rmcp::{ErrorData, ServerHandler};
use serde_json::{Value, json};

use super::approval::{WIDGET_TOOL, widget_tool};
use super::reply::{from_json, response};
use super::server::{Context, McpServer, WIDGET_URI};
use super::tasks;
use crate::api::requests;

/// The widget reads this for a review. It is not listed, as it is of no use to a host or a model.
const FULL_WIDGET_URI: &str = "ui://askpanel/panel-full.html";
const WIDGET_TYPE: &str = "text/html;profile=mcp-app";

/// Describes the widget's resource. It asks for no border, because the panel draws its own.
fn widget(uri: &str, more: (&str, &str)) -> Value {
    let ui = json!({ "permissions": { "clipboardWrite": {} }, "prefersBorder": false, "availableDisplayModes": ["inline", "fullscreen"] });
    json!({ "uri": uri, "mimeType": WIDGET_TYPE, more.0: more.1, "_meta": { "ui": ui } })
}

const LOCAL_TOOLS: [&str; 2] = ["elicit_render", "review_changes"];

impl McpServer {
    fn instructions(&self) -> String {
        let changes = if self.is_local {
            " review_changes shows your changes in git: never write a diff out."
        } else {
            ""
        };
        let waiting = match self.opens_questions {
            true => format!(
                "The form opens by itself: pass waitMs {}, and the answers come in the same call.",
                self.max_wait.as_millis()
            ),
            false => "Do what each result's `next` says.".to_owned(),
        };
        format!(
            "These tools ask the person in a form. Use ask_user_question for a few choices, elicit for anything richer, and \
             review_document for a plan.{changes} {waiting} Never answer for the person."
        )
    }
}

impl ServerHandler for McpServer {
    fn get_info(&self) -> ServerConfig {
        let mut info = ServerConfig::new(
            ServerCapabilities::builder().enable_tools().enable_resources().enable_tasks().build(),
        );
        info.server_info = Implementation::new("askpanel", env!("CARGO_PKG_VERSION"));
        info.instructions = Some(self.instructions());
        info
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Result<ListToolsResult, ErrorData> {
        let mut tools: Vec<Value> =
            serde_json::from_str(&self.with_max_wait(include_str!("tools.json"))).unwrap_or_default();
        if self.widget_host(&context).is_some() {
            let shows_widget = tools[0]["_meta"].clone();
            let is_review =
                |tool: &&mut Value| tool["name"] == "review_changes" || tool["name"] == "review_document";
            tools.iter_mut().filter(is_review).for_each(|tool| tool["_meta"] = shows_widget.clone());
            tools.push(widget_tool());
        }
        let mut tools: Vec<Tool> = from_json(tools.into())?;
        tools.retain(|tool| self.is_local || !LOCAL_TOOLS.contains(&tool.name.as_ref()));
        Ok(ListToolsResult::with_all_items(tools))
    }

    async fn call_tool(
        &self,
        mut call: CallToolRequestParams,
        context: Context,
    ) -> Result<CallToolResponse, ErrorData> {
        let arguments = Value::from(call.arguments.take().unwrap_or_default());
        response(match call.name.as_ref() {
            "elicit" => self.elicit(requests::ask_set(&arguments), &arguments, &call, &context).await,
            "ask_user_question" => {
                self.elicit(requests::questionnaire(&arguments), &arguments, &call, &context).await
            }
            "elicit_next" => self.next(&arguments, &call, &context).await,
            "elicit_submit" => self.submit(&arguments).await,
            "elicit_result" => self.result(&arguments, &context).await,
            "elicit_render" if self.is_local => self.render(&arguments, &context).await,
            "elicit_cancel" => self.cancel(&arguments).await,
            "review_changes" if self.is_local => self.review_changes(&arguments, &context).await,
            "review_document" => self.review_document(&arguments, &context).await,
            WIDGET_TOOL if self.widget_host(&context).is_some() => {
                self.serve_widget(&arguments, &context).await
            }
            name => return Err(ErrorData::invalid_params(format!("no tool is named {name:?}"), None)),
        })
    }

    async fn get_task(&self, request: GetTaskParams, _: Context) -> Result<GetTaskResult, ErrorData> {
        self.task_state(&request.task_id).await
    }

    async fn cancel_task(&self, request: CancelTaskParams, _: Context) -> Result<(), ErrorData> {
        self.rounds.cancel((&request.task_id).into()).await.map(drop).map_err(tasks::to_error)
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(vec![from_json(widget(WIDGET_URI, ("name", "askpanel")))?]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let text = match request.uri.as_str() {
            WIDGET_URI => page::PANEL,
            FULL_WIDGET_URI => page::FULL_PANEL,
            _ => {
                return Err(ErrorData::resource_not_found(
                    format!("no such resource; the widget is {WIDGET_URI}"),
                    None,
                ));
            }
        };
        Ok(ReadResourceResult::new(vec![from_json(widget(&request.uri, ("text", text)))?]).into())
    }
}
