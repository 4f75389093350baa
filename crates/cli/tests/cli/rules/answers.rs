use serde_json::{Value, json};

use crate::support::requests::{answered, ask, set_of, with};
use crate::support::{Machine, assert_contains, assert_includes};

#[test]
fn an_answer_that_picks_a_typed_row_needs_its_text() {
    let machine = Machine::new();
    let options = json!([{ "id": "x", "label": "X", "freeText": true }]);
    machine.write("request.json", set_of([ask("a", "select", json!({ "options": options }))]).to_string());
    let report = |more: Value| {
        let answers = json!([with(answered("a", "select", "x"), more)]);
        machine.askpanel("validate request.json --answers - --json").stdin_json(&answers).run().json()
    };
    for more in [json!({}), json!({ "meta": { "freeText": " " } })] {
        let errors = &report(more)["errors"];
        assert_eq!(*errors, json!([{ "path": "/0/value", "message": errors[0]["message"] }]));
        assert_contains(&errors[0]["message"], "freeText");
    }
    assert_includes(&report(json!({ "meta": { "freeText": "mine" } })), json!({ "ok": true }));
}
