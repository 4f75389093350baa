use std::fs;
use std::path::Path;

use askpanel_core::AskSet;
use askpanel_core::json::Log;
use askpanel_core::kinds::Kind;
use serde_json::{Value, json};

use super::*;
use crate::panel::works_as_html;
use crate::state::RoundOptions;

fn set_with(ask: Value, meta: Value) -> Value {
    let mut whole = json!({ "id": "a", "type": "ask_text", "prompt": "?", "spec": {} });
    whole.as_object_mut().unwrap().extend(ask.as_object().unwrap().clone());
    json!({ "specVersion": "0.1.0", "asks": [{ "id": "first", "type": "ask_text", "prompt": "?", "spec": {} }, whole], "meta": meta })
}

fn shows(list: &[Part], set: &Value) -> bool {
    let parts = Parts::new(list);
    let set = AskSet::read(set.clone(), &parts.vocabulary(), Log::default());
    set.is_ok_and(|set| parts.can_show(&set, &RoundOptions::default()))
}

#[test]
fn a_panel_refuses_what_its_parts_do_not_show() {
    let options = |more: Value| json!({ "type": "ask_select", "spec": { "options": [more] } });
    let cases: [(Value, Value, &[Part]); 14] = [
        (json!({ "type": "ask_confirm" }), json!({}), &[CONFIRM]),
        (json!({ "type": "ask_attachment" }), json!({}), &[ATTACHMENT]),
        (json!({ "spec": { "pattern": "^a$" } }), json!({}), &[PATTERNS]),
        (json!({ "spec": { "regex": "^a$" } }), json!({}), &[PATTERNS]),
        (json!({ "spec": { "format": "email" } }), json!({}), &[PATTERNS]),
        (json!({ "spec": { "format": "uri" } }), json!({}), &[PATTERNS]),
        (json!({ "spec": { "initial": "Hello" } }), json!({}), &[TEXT_EDITOR, PROPOSALS]),
        (options(json!({ "id": "x", "label": "X", "freeText": true })), json!({}), &[RICH_SELECT]),
        (json!({ "when": { "ask": "first" } }), json!({}), &[BRANCHING]),
        (json!({ "meta": { "specVersion": "0.1.0", "details": "**Why**" } }), json!({}), &[MARKDOWN]),
        (json!({}), json!({ "markdown": true }), &[MARKDOWN]),
        (json!({}), json!({ "source": { "agent": "CI" } }), &[ASKER]),
        (json!({}), json!({ "mode": "steps" }), &[STEPS]),
        (json!({}), json!({ "mode": "quick" }), &[QUICK]),
    ];
    for (ask, meta, needed) in cases {
        let set = set_with(ask, meta);
        assert!(!shows(&[TEXT, SELECT], &set), "{set}");
        assert!(shows(&[&[TEXT, SELECT], needed].concat(), &set), "{set}");
    }
}

#[test]
fn all_has_a_widget_for_every_type() {
    let choices = json!([{ "id": "x", "label": "X" }, { "id": "y", "label": "Y" }]);
    let files = json!([{ "path": "f", "hunks": [{ "id": "h", "after": "x" }] }]);
    // Each type takes its own of these fields, and warns of the rest.
    let spec = json!({ "options": choices, "items": choices, "rows": choices, "files": files, "markdown": "# Plan" });
    for name in Kind::NAMES.iter().chain(&["ask_from_a_later_spec"]) {
        let mut set = set_with(json!({ "type": name, "spec": spec }), json!({}));
        set["specVersion"] = "0.2.0".into();
        if *name == "ask_slider" {
            set["asks"][1]["spec"] = json!({ "min": 0, "max": 9 });
        }
        if *name == "ask_list" {
            set["asks"][1]["spec"] = json!({ "items": [set["asks"][0]] });
        }
        assert!(shows(ALL, &set), "{name}");
        let read = AskSet::read(set.clone(), &Parts::new(ALL).vocabulary(), Log::default()).unwrap();
        let [with_few, with_all] = [FIRST_SCREEN, ALL].map(|list| works_as_html(&read, &Parts::new(list)));
        assert_eq!(with_few, with_all, "{name} in a first screen");
        // For a list, it fetches the full engine.
        assert_eq!(
            shows(&[PLAIN_FORM, QUESTIONS, RARER_ASKS, &[PLAIN_REVIEWS]].concat(), &set),
            *name != "ask_list",
            "{name} in the chat widget"
        );
    }
}

fn assert_all_included(folder: &Path, stylesheet: &str) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            assert_all_included(&path, stylesheet);
        } else if path.extension().is_some_and(|extension| extension == "css") {
            assert_eq!(stylesheet.matches(&fs::read_to_string(&path).unwrap()).count(), 1, "{path:?}");
        }
    }
}

#[test]
fn the_stylesheet_has_every_file_once() {
    for folder in ["src", "crates/ui/src"] {
        assert_all_included(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder),
            &Parts::new(ALL.iter().chain([&PLAIN_REVIEWS])).stylesheet(),
        );
    }
}
