//! What is repaired in a request, what is warned of, and what is refused.

use serde_json::{Value, json};

use crate::support::requests::{ask, set_of, with};
use crate::support::{Finished, Machine, assert_contains, captures, checkout, read_json};

fn run(command: &str, request: &Value) -> Finished {
    Machine::new().askpanel(command).arg("-").stdin_json(request).run()
}

#[test]
fn a_repair_is_a_warning_and_gives_a_valid_set() {
    let sloppy = json!([{ "id": "a", "type": "confirm", "prompt": "Go?", "spec": {} }]);
    let warning = r#"warning: stdin: /asks/0/type: repaired: took this as "ask_confirm""#;
    run("validate", &run("convert", &sloppy).assert_exit(0, warning).json()).assert_code(0);
}

#[test]
fn an_empty_palette_is_valid() {
    run("validate", &set_of([ask("a", "color", json!({ "palette": [] }))])).assert_code(0);
}

#[test]
fn a_pattern_that_cannot_be_checked_is_valid_but_is_not_asked() {
    let set = set_of([ask("twice", "text", json!({ "pattern": r"(a)\1" }))]);
    run("validate", &set).assert_code(0);
    run("convert", &set).assert_code(1);
}

#[test]
fn what_a_questionnaire_has_and_the_panel_does_not_show_is_warned_of() {
    let options = json!([{ "label": "A", "hint": "x" }, { "label": "B" }]);
    let request = json!({ "title": "x", "questions": [
        { "question": "One?", "header": "1", "context": "x", "placeholder": "x", "options": options },
        { "question": "Two?", "header": "2", "type": "yesno", "options": options },
    ] });
    assert_eq!(
        captures(&run("convert", &request).stderr, r"stdin: (\S+): (?:not shown|ignored)"),
        [
            "/title",
            "/questions/0/context",
            "/questions/0/placeholder",
            "/questions/0/options/0/hint",
            "/questions/1/options",
        ]
    );
}

#[test]
fn a_form_warns_of_alternatives_that_it_does_not_offer() {
    let color = json!({ "$ref": "#/$defs/Color" });
    let request = json!({ "message": "Set up", "requestedSchema": {
        "type": "object",
        "$defs": { "Color": { "enum": ["red", "green"], "title": "Color", "type": "string" } },
        "properties": {
            "fg": color,
            "bg": color,
            "jobs": { "anyOf": [{ "type": "integer" }, { "const": "auto" }] },
            "mail": { "type": "string", "format": "email", "pattern": r"^\S+@\S+\.\S+$" },
        },
    } });
    assert_eq!(
        captures(&run("convert", &request).stderr, r"(\S+): a form asks for one kind"),
        ["/requestedSchema/properties/jobs"]
    );
}

#[test]
fn a_form_in_url_mode_takes_only_a_web_address() {
    let form = with(read_json(checkout("tests/inputs/form-url-mode.json")), json!({ "url": "javascript:1" }));
    assert_contains(&run("convert", &form).stderr, "/url: expected an http");
}
