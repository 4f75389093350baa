//! A tool's reply, and how it becomes the protocol's result.

use rmcp::ErrorData;
use rmcp::model::{CallToolResponse, CallToolResult};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::api::{ApiError, problems};

/// Names the form in a result that asks for input, and the client's reply to it.
pub(super) const INPUT_KEY: &str = "answer";

/// Builds one of rmcp's types from the JSON that the protocol defines for it.
pub(super) fn from_json<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
    serde_json::from_value(value).map_err(|error| ErrorData::internal_error(error.to_string(), None))
}

/// What a tool answers.
pub(super) enum ToolReply {
    Body(Value),
    /// With further blocks of content, such as images.
    WithContent {
        body: Value,
        blocks: Vec<Value>,
    },
    /// The result of the call that opened a round.
    Opened {
        body: Value,
        elicitkit_meta: Value,
        blocks: Vec<Value>,
    },
    /// A task, which the client is to poll.
    Task(Value),
    /// A form that the client is to show before it calls again with this state.
    Form {
        params: Value,
        state: String,
    },
}

/// The body is sent both as text and as structured content, because a host may pass on only one of them.
fn tool_result(body: Value, more: impl IntoIterator<Item = Value>) -> Result<CallToolResult, ErrorData> {
    let content = [json!({ "type": "text", "text": body.to_string() })].into_iter().chain(more).collect();
    let content = from_json(content)?;
    let mut result =
        if body["ok"] == false { CallToolResult::error(content) } else { CallToolResult::success(content) };
    result.structured_content = Some(body);
    Ok(result)
}

pub(super) fn response(reply: Result<ToolReply, ApiError>) -> Result<CallToolResponse, ErrorData> {
    Ok(match reply {
        Ok(ToolReply::Body(body)) => tool_result(body, None)?.into(),
        Ok(ToolReply::WithContent { body, blocks }) => tool_result(body, blocks)?.into(),
        Ok(ToolReply::Opened { mut body, elicitkit_meta, blocks }) => {
            let meta = json!({ "elicitkit": elicitkit_meta });
            body["_meta"] = meta.clone();
            let mut result = tool_result(body, blocks)?;
            result.meta = Some(from_json(meta)?);
            result.into()
        }
        Ok(ToolReply::Task(mut task)) => {
            task["resultType"] = "task".into();
            CallToolResponse::Task(from_json(task)?)
        }
        Ok(ToolReply::Form { params, state }) => CallToolResponse::InputRequired(from_json(json!({
            "resultType": "input_required",
            "inputRequests": { INPUT_KEY: { "method": "elicitation/create", "params": params } },
            "requestState": state,
        }))?),
        Err(error) => {
            let mut body = error.to_value();
            (body["status"], body["errors"]) =
                (error.status.as_u16().into(), problems::errors(&error.errors).into());
            tool_result(body, None)?.into()
        }
    })
}
