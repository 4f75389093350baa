//! What `review_changes` and `review_document` may read.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use crate::support::mcp::Host;
use crate::support::requests::answered;
use crate::support::{Machine, Page, array, assert_contains, assert_includes};

#[track_caller]
fn assert_one_error(refusal: &Value, part: &str) {
    let [error] = array(&refusal["errors"]) else { panic!("expected one error: {refusal}") };
    assert_contains(error, part);
}

#[test]
fn review_changes_keeps_to_its_folder_and_takes_no_option_or_pathspec_for_git() {
    let machine = Machine::with_repository();
    machine.write("src/module.ts", "let a;\n");
    let mut client = Host::new().connect(machine.mcp("").current_dir(machine.path("src")));
    for (arguments, error) in [
        (json!({ "paths": [".."] }), "/paths/0"),
        (json!({ "paths": [machine.home()] }), "/paths/0"),
        (json!({ "paths": ["a/../../link"] }), "/paths/0"),
        (json!({ "rev": "--output=x" }), "is no commit"),
        (json!({ "paths": [":/"] }), "did not match"),
    ] {
        assert_one_error(&client.call("review_changes", arguments), error);
    }
}

#[test]
fn a_document_is_read_within_the_servers_folder_or_the_clients_roots() {
    let machine = Machine::new();
    let notes = machine.outside("notes");
    machine.write(notes.join("plan.md"), "\u{feff}# Plan\r\n");
    symlink(notes.join("plan.md"), machine.path("link.md")).unwrap();
    let mut client = Host::new().connect(machine.mcp("--open"));
    for path in ["../notes/plan.md", "link.md", "none.md"] {
        assert_eq!(client.call("review_document", json!({ "path": path }))["ok"], false, "{path}");
    }

    let mut rooted =
        Host::new().with_root(&format!("file://{}", notes.display())).connect(machine.mcp("--open"));
    let token = &rooted.call("review_document", json!({ "path": "plan.md" }))["token"];
    let verdict = json!({ "approved": true, "comments": [], "edited": "# Plan B\n" });
    Page::open(&machine.next_browser_link()).submit(json!([answered("document", "document", verdict)]));
    assert_includes(
        &rooted.call("elicit_result", json!({ "token": token })),
        json!({ "approved": true, "via": "http", "comments": [], "edits": "@@ -1,1 +1,1 @@\n-# Plan\n+# Plan B\n" }),
    );
}

#[test]
fn a_path_takes_markdown_alone_wherever_a_link_leads() {
    let machine = Machine::new();
    machine.write(".env", "KEY=zebra");
    symlink(".env", machine.path("notes.md")).unwrap();
    let mut client = Host::new().connect(machine.mcp(""));
    for path in [".env", "notes.md"] {
        assert_one_error(&client.call("review_document", json!({ "path": path })), "Markdown");
    }
}
