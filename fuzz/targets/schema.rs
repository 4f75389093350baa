//! JSON Schemas, by themselves and as MCP's forms.
#![no_main]

use askpanel_core::json::parse;
use askpanel_dialects::{Dialect, Request};
use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(value) = parse(text) else { return };
    if let Ok(request) = Request::from_value(value.clone(), Some(Dialect::JsonSchema)) {
        request.reply(&askpanel_fuzz::exercise(&request));
    }
    let form = json!({ "message": "?", "requestedSchema": value.get("requestedSchema").unwrap_or(&value) });
    match Request::from_value(form, Some(Dialect::McpForm)) {
        Ok(request) => assert!(request.reply(&askpanel_fuzz::exercise(&request))["action"].is_string()),
        Err(report) => assert!(!report.is_ok()),
    }
});
