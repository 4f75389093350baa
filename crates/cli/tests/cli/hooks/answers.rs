//! What Claude Code is told of the person's answer.

use serde_json::{Value, json};

use super::{hook, output_of, prices, recorded_event};
use crate::support::requests::{declined, with};
use crate::support::{Machine, assert_includes, assert_matches};

/// The end of the diff that tells the model which part was written.
const LAST_PRICE_CHANGED: &str = r"-last euro\n\+last EUR\n$";

fn output_after_accepting(name: &str, changes: Value, hunks: &[&str]) -> Value {
    let machine = Machine::new();
    let running = hook(&machine, &with(recorded_event(&machine, name), changes), "--no-open").spawn();
    let page = running.page();
    assert_eq!(page.hunks(), ["h1", "h2"]);
    page.accept(hunks);
    output_of(running.wait())
}

#[test]
fn declining_allows_nothing() {
    for (name, answer) in [
        ("question", declined("q1", "select")),
        ("plan", declined("document", "document")),
        ("edit", declined("patch", "code_diff")),
        ("write", declined("patch", "code_diff")),
    ] {
        let machine = Machine::new();
        let running = hook(&machine, &recorded_event(&machine, name), "--no-open").spawn();
        running.page().submit(json!([answer]));
        let output = output_of(running.wait());
        assert_eq!(output["permissionDecision"], "deny", "{name}");
        assert_matches(&output["permissionDecisionReason"], ".");
    }
}

#[test]
fn an_edit_that_is_accepted_is_left_alone() {
    assert_includes(
        &output_after_accepting("edit", json!({}), &["h1", "h2"]),
        json!({ "permissionDecision": "allow", "updatedInput": { "old_string": "euro" } }),
    );
}

#[test]
fn part_of_an_edit_replaces_the_whole_file_and_the_model_is_told() {
    let output = output_after_accepting("edit", json!({}), &["h2"]);
    assert_includes(
        &output["updatedInput"],
        json!({ "old_string": prices("euro", "euro"), "new_string": prices("euro", "EUR"), "replace_all": false }),
    );
    assert_matches(&output["additionalContext"], LAST_PRICE_CHANGED);
}

#[test]
fn part_of_a_write_is_written_and_the_model_is_told() {
    let output = output_after_accepting("write", json!({}), &["h2"]);
    assert_eq!(output["updatedInput"]["content"], prices("euro", "EUR"));
    assert_matches(&output["additionalContext"], LAST_PRICE_CHANGED);
}

#[test]
fn a_part_is_denied_where_the_model_could_not_be_told_otherwise() {
    let output = output_after_accepting("write", json!({ "hook_event_name": "PermissionRequest" }), &["h2"]);
    assert_eq!(output["decision"]["behavior"], "deny");
    assert_matches(&output["decision"]["message"], LAST_PRICE_CHANGED);
}

#[test]
fn a_file_that_changes_during_its_review_is_not_overwritten() {
    let machine = Machine::new();
    let running = hook(&machine, &recorded_event(&machine, "write"), "--no-open").spawn();
    let page = running.page();
    machine.write("prices.txt", prices("EUR", "EUR") + "mine\n");
    page.accept_all();
    assert_eq!(output_of(running.wait())["permissionDecision"], "deny");
}
