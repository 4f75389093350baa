//! What needs no document, and so runs in Node too.

use askpanel_core::Report;
use askpanel_core::json::parse;
use askpanel_dialects::{Dialect, Request, validate_strictly};
use askpanel_engine::to_js;
use wasm_bindgen::prelude::*;

/// The report on a set, and on its answers if there are any.
#[wasm_bindgen]
pub fn validate(set: &str, answers: Option<String>) -> JsValue {
    let check = || -> Result<Report, Report> {
        let set = validate_strictly(set.as_bytes())?;
        Ok(match answers {
            Some(answers) => askpanel_core::validate_answers(&set, &parse(&answers)?),
            None => Report::of_warnings(set.warnings()),
        })
    };
    to_js(&check().unwrap_or_else(|report| report))
}

/// The reply to a request that its dialect refuses, if it has one.
#[wasm_bindgen]
pub fn refusal(request: String, dialect: &str) -> JsValue {
    let refusal =
        |dialect: Dialect| dialect.refusal(&Request::for_panel(request.into(), Some(dialect)).err()?);
    Dialect::from_word(dialect).and_then(refusal).map_or(JsValue::UNDEFINED, |reply| to_js(&reply))
}
