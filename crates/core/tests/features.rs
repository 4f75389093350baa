//! A build reads a request if it has the features for it, and else refuses it.
//!
//! Run it with the default features, and with `--no-default-features`.

use askpanel_core::internal::{Dialect, Request};
use askpanel_core::{validate_answers, validate_ask_set};
use serde_json::{Value, json};

const HAS_DIALECTS: bool = cfg!(feature = "dialects");
const HAS_PATTERNS: bool = cfg!(feature = "patterns");

fn text_set(spec: Value) -> Value {
    json!({ "specVersion": "0.1.0", "asks": [{ "id": "a", "type": "ask_text", "prompt": "?", "spec": spec }] })
}

#[test]
fn every_build_reads_and_checks_a_plain_set() {
    let request = Request::from_value(text_set(json!({ "format": "date" })), None).unwrap();
    assert_eq!(request.dialect(), Dialect::AskSet);
    for (value, is_valid) in [("2027-01-31", true), ("2027-02-31", false)] {
        let answers = json!([{ "id": "a", "type": "ask_text", "status": "answered", "value": value }]);
        assert_eq!(validate_answers(&request.set, &answers).is_ok(), is_valid);
    }
}

#[test]
fn other_dialects_and_slips_need_their_feature() {
    for (text, dialect) in [
        ("--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n", Dialect::Patch),
        (r#"{"questions": [{"question": "Why?"}]}"#, Dialect::Questions),
        (r#"{"type": "confirm", "prompt": "Go?"}"#, Dialect::AskSet),
    ] {
        let read = Request::from_bytes(text.as_bytes(), None).ok().map(|request| request.dialect());
        assert_eq!(read, HAS_DIALECTS.then_some(dialect), "{text}");
        assert_eq!(Request::for_panel(text.into(), Some(dialect)).is_ok(), HAS_DIALECTS, "{text}");
    }
}

#[test]
fn a_set_is_not_taken_for_another_dialect_that_is_named() {
    assert!(Request::for_panel(text_set(json!({})), Some(Dialect::McpForm)).is_err());
}

#[test]
fn conditions_and_our_own_types_need_their_feature() {
    let (mut conditional, mut attaching) = (text_set(json!({})), text_set(json!({})));
    conditional["asks"][0]["when"] = json!({ "ask": "a" });
    attaching["asks"][0]["type"] = "ask_attachment".into();
    for set in [conditional, attaching] {
        assert_eq!(validate_ask_set(&set).is_ok(), cfg!(feature = "extensions"));
    }
}

#[test]
fn patterns_and_the_formats_made_of_them_need_their_feature() {
    for (field, value) in [("pattern", "^a$"), ("format", "email"), ("format", "uri")] {
        let set = text_set(json!({ field: value }));
        let refused_at = validate_ask_set(&set).errors.pop().map(|error| error.path);
        assert_eq!(refused_at, (!HAS_PATTERNS).then(|| format!("/asks/0/spec/{field}")));
        assert_eq!(Request::for_panel(set, None).is_ok(), HAS_PATTERNS);
    }
}
