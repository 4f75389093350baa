//! `askpanel last`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::requests::{answered, ask, declined, example, set_of, with};
use crate::support::{Finished, Machine, assert_contains, assert_lacks, string};

/// Answers a request while nothing reads stdout.
fn answer_into_closed_pipe(machine: &Machine, request: impl AsRef<[u8]>, answers: Value) -> Finished {
    machine.write("request", request);
    let (asking, stdout) = machine.askpanel("ask request --no-open").spawn_with_stdout();
    drop(stdout);
    asking.page().submit(answers);
    asking.wait()
}

fn kept_files(machine: &Machine) -> Vec<PathBuf> {
    let files = Machine::files_in(&machine.state_folder().join("asked"));
    assert!(!files.is_empty());
    files
}

#[test]
fn prints_a_review_again_byte_for_byte_in_its_own_folder_alone() {
    let (machine, patch) = (Machine::new(), b"--- a/motd\n+++ b/motd\n@@ -1 +1 @@\n-Hello\n+Gr\xfc\xdfe\r\n");
    assert_contains(&machine.askpanel("last").run().stderr, "there is no last reply");

    let set = machine.askpanel("convert -").stdin(patch).run().json();
    let (ask, hunk) = (&set["asks"][0], &set["asks"][0]["spec"]["files"][0]["hunks"][0]["id"]);
    let answer = answered(string(&ask["id"]), "code_diff", json!({ "accepted": [hunk], "rejected": [] }));
    let answers = json!([with(answer, json!({ "meta": { "note": "at last" } }))]);
    answer_into_closed_pipe(&machine, patch, answers).assert_exit(4, "`askpanel last` prints");

    assert_eq!(machine.askpanel("last").run().assert_exit(0, "note: at last").stdout_bytes, patch);
    assert_eq!(machine.askpanel("last").current_dir(machine.home()).run().assert_code(4).stdout, "");
}

#[test]
fn never_keeps_a_secret_and_says_what_is_missing() {
    let request = set_of([
        ask("user", "text", json!({ "secret": false })),
        ask("key", "text", json!({ "secret": true })),
    ]);
    let (user, key) = (answered("user", "text", "ada"), answered("key", "text", "hunter2"));
    let machine = Machine::new();
    answer_into_closed_pipe(&machine, request.to_string(), json!([user, key]));
    let last = machine.askpanel("last").run();
    assert_eq!(last.json(), json!([user]));
    assert_contains(&last.stderr, r#"the answer to "key" is missing"#);
    for file in kept_files(&machine) {
        assert_lacks(&machine.read(&file), "hunter2");
        assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o77, 0);
    }

    // Without its secret, a park's reply would be a cancel.
    let park = example("dialects/park").to_string();
    answer_into_closed_pipe(&machine, park, json!([answered("park", "text", "hunter2")]));
    assert_eq!(machine.askpanel("last").run().assert_code(4).stdout, "");
}

#[test]
fn opens_format_1_and_refuses_a_later_one() {
    let machine = Machine::new();
    answer_into_closed_pipe(
        &machine,
        example("dialects/park").to_string(),
        json!([declined("park", "text")]),
    );
    let stored = r#"{"v":1,"answeredAt":"2026-12-28T09:00:00+00:00","source":"stdin","secrets":[],"reply":{"body":{"patch":"aGkK"},"remarks":[]}}"#;
    machine.write(&kept_files(&machine)[0], stored);
    assert_eq!(machine.askpanel("last").run().stdout, "hi\n");
    machine.write(&kept_files(&machine)[0], stored.replace(r#""v":1"#, r#""v":2"#));
    assert_contains(&machine.askpanel("last").run().stderr, "needs a newer askpanel");
}
