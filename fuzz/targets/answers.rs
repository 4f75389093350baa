//! Answers and drafts, against a set with each type of the spec.
#![no_main]

use std::sync::{Arc, LazyLock};

use askpanel_core::form::Form;
use askpanel_core::json::parse_bytes;
use askpanel_core::values::DecimalMark;
use askpanel_core::{AskSet, Tier, draft, validate_answers};
use serde_json::json;

static SET: LazyLock<Arc<AskSet>> =
    LazyLock::new(|| Arc::new(include_str!("../../examples/release.json").parse().unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(value) = parse_bytes(bytes) else { return };
    let mut form = Form::new(SET.clone(), DecimalMark::Comma);
    let is_recalled = form.show_delivered(&value, Tier::Url).is_some();
    assert!(is_recalled || !validate_answers(&SET, &value).is_ok());
    draft::restore(&mut form, &value.to_string());
    form.skip_open();
    if let Ok(answers) = form.submit(Tier::Url) {
        assert_eq!(validate_answers(&SET, &json!(answers)).errors, []);
    }
});
