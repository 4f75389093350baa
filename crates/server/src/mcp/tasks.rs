//! MCP's tasks extension: a round that is asked in the background is a task, whose id is its token.

use askpanel_core::round::Closure;

use rmcp::ErrorData;
use rmcp::model::{CallToolResponse, GetTaskResult};
use serde_json::{Value, json};

use super::reply::{from_json, response};
use super::server::{Context, McpServer};
use crate::api::ApiError;
use crate::store::{now_ms, rfc_3339};

const POLL_INTERVAL_MS: u64 = 1000;

pub(super) fn takes_tasks(context: &Context) -> bool {
    context.client_capabilities().is_some_and(|capabilities| capabilities.supports_tasks())
}

pub(super) fn task(token: &str, status: &str, opened_at: i64) -> Value {
    let updated_at = if status == "working" { opened_at } else { now_ms() };
    json!({ "taskId": token, "status": status, "createdAt": rfc_3339(opened_at), "lastUpdatedAt": rfc_3339(updated_at), "ttlMs": null, "pollIntervalMs": POLL_INTERVAL_MS })
}

pub(super) fn to_error(error: ApiError) -> ErrorData {
    ErrorData::invalid_params(error.errors.concat(), None)
}

impl McpServer {
    pub(super) async fn task_state(&self, token: &str) -> Result<GetTaskResult, ErrorData> {
        let (opened_at, result) = match self.rounds.get(token).await {
            Ok(round) if round.final_answers().is_none() => {
                return from_json(task(token, "working", round.opened_at));
            }
            Ok(round) => {
                let body = self.result_for_model(token, &round).await;
                (round.opened_at, body.map(|body| self.with_files(body, token, round.expires_at)))
            }
            Err(ApiError { closure: Some(Closure::Withdrawn), .. }) => {
                return from_json(task(token, "cancelled", now_ms()));
            }
            // An error of the tool is the task's result.
            Err(error) if error.closure.is_some() => (now_ms(), Err(error)),
            Err(error) => return Err(to_error(error)),
        };
        let mut completed = task(token, "completed", opened_at);
        if let CallToolResponse::Complete(result) = response(result)? {
            completed["result"] = json!(result);
        }
        from_json(completed)
    }
}
