//! What a tool answers, and how the protocol puts it.

use rmcp::ErrorData;
use rmcp::model::{CallToolResponse, CallToolResult};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::digest;
use crate::refusal::Refusal;

/// Names the form in a result that asks for input, and the client's reply to it.
pub(super) const INPUT_KEY: &str = "answer";

/// One of rmcp's types from the JSON that the protocol defines for it.
pub(super) fn model<T: DeserializeOwned>(value: Value) -> Result<T, ErrorData> {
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
    /// A form that the client is to show before it calls again with this state.
    Form {
        params: Value,
        state: String,
    },
}

/// The body goes in both parts, as a host may pass on only one.
fn tool_result(body: Value, more: impl IntoIterator<Item = Value>) -> Result<CallToolResult, ErrorData> {
    let content = [json!({ "type": "text", "text": body.to_string() })].into_iter().chain(more).collect();
    let content = model(content)?;
    let mut result =
        if body["ok"] == false { CallToolResult::error(content) } else { CallToolResult::success(content) };
    result.structured_content = Some(body);
    Ok(result)
}

pub(super) fn response(reply: Result<ToolReply, Refusal>) -> Result<CallToolResponse, ErrorData> {
    Ok(match reply {
        Ok(ToolReply::Body(body)) => tool_result(body, None)?.into(),
        Ok(ToolReply::WithContent { body, blocks }) => tool_result(body, blocks)?.into(),
        Ok(ToolReply::Opened { mut body, elicitkit_meta, blocks }) => {
            let meta = json!({ "elicitkit": elicitkit_meta });
            body["_meta"] = meta.clone();
            let mut result = tool_result(body, blocks)?;
            result.meta = Some(model(meta)?);
            result.into()
        }
        Ok(ToolReply::Form { params, state }) => CallToolResponse::InputRequired(model(json!({
            "resultType": "input_required",
            "inputRequests": { INPUT_KEY: { "method": "elicitation/create", "params": params } },
            "requestState": state,
        }))?),
        Err(refusal) => {
            let mut body = refusal.to_value();
            (body["status"], body["errors"]) =
                (refusal.status.as_u16().into(), digest::errors(&refusal.errors).into());
            tool_result(body, None)?.into()
        }
    })
}
