//! `askpanel validate`.

use serde_json::{Value, json};

use crate::support::requests::{answered, approval_answers, example};
use crate::support::{Machine, assert_includes};

fn machine_with_approval() -> Machine {
    let machine = Machine::new();
    machine.write("approval.json", example("approval").to_string());
    machine
}

#[test]
fn lists_problems_on_stderr_or_as_json() {
    let machine = machine_with_approval();
    let valid = machine.askpanel("validate approval.json").run().assert_code(0);
    assert_eq!([valid.stdout, valid.stderr], ["approval.json: valid\n", ""]);

    let bad = r#"{"specVersion": "1.0.0", "asks": []}"#;
    let invalid = machine.askpanel("validate -").stdin(bad).run().assert_code(1);
    assert_eq!(invalid.stdout, "stdin: invalid\n");
    let start = "error: stdin: /asks: expected 1 or more asks, found 0\nwarning: stdin: /specVersion: ";
    assert!(invalid.stderr.starts_with(start), "{}", invalid.stderr);

    for (input, path) in [(bad, "/asks"), ("{", "")] {
        let report = machine.askpanel("validate - --json").stdin(input).run().assert_code(1).json();
        assert_eq!(report["ok"], false);
        assert_includes(&report["errors"][0], json!({ "path": path }));
    }
}

#[test]
fn takes_answers_bare_or_as_copied() {
    let machine = machine_with_approval();
    let check =
        |answers: Value| machine.askpanel("validate approval.json --answers -").stdin_json(&answers).run();
    check(approval_answers()).assert_code(0);
    let copied = json!({ "token": "t", "answers": [answered("drop", "confirm", "yes")] });
    assert_eq!(
        check(copied).assert_code(1).stderr,
        "error: stdin: /answers/0/value: ask \"drop\": expected true or false, found the string \"yes\"\n"
    );
}
