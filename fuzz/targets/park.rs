//! Park bodies. None is refused, as each park must be able to be cancelled.
#![no_main]

use askpanel_dialects::Request;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|body: &str| {
    let request = Request::from_value(json!({ "form": "ui", "pending": "p", "body": body }), None).unwrap();
    assert_eq!(request.reply(&askpanel_fuzz::exercise(&request))["pending"], "p");
});
