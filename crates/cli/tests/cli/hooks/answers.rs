//! What Claude Code is told of the person's answer.

use serde_json::{Value, json};

use super::{hook, output_of, prices, recorded_event};
use crate::support::requests::{answered, declined, with};
use crate::support::{Machine, assert_includes, assert_matches, checkout, read_json};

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
fn options_with_one_label_are_told_apart_and_a_comma_in_a_label_is_quoted() {
    let machine = Machine::new();
    let event = read_json(checkout("tests/inputs/hook-same-labels.json"));
    let running = hook(&machine, &event, "--no-open").spawn();
    let file = "config.toml (The one in pump/)";
    running
        .page()
        .submit(json!([answered("q1", "select", file), answered("q2", "select", ["Beans, peas", "Kale"])]));
    assert_eq!(
        output_of(running.wait())["updatedInput"]["answers"],
        json!({ "Which file should I keep?": file, "What should be watered?": "\"Beans, peas\", Kale" })
    );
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
