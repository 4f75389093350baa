//! The second review of a repository knows of the first.

use serde_json::{Value, json};

use super::{commit_all, start_review};
use crate::support::mcp::Host;
use crate::support::requests::{answered, with};
use crate::support::{Machine, Page, array, assert_contains, assert_includes};

/// Each of these is a hunk of its own.
fn settings(values: [&str; 3]) -> String {
    values
        .map(|value| format!("{value}\n"))
        .join(&String::from_iter((0..9).map(|line| format!("same {line}\n"))))
}

fn changed_repository() -> Machine {
    let machine = Machine::with_repository();
    machine.write("src/settings.txt", settings(["a=1", "b=1", "c=1"]));
    commit_all(&machine);
    machine.write("src/settings.txt", settings(["a=2", "b=2", "c=2"]));
    machine
}

/// Accepts the first hunk, and comments on the other two.
fn first_answers() -> Value {
    let verdicts = answered("patch", "code_diff", json!({ "accepted": ["h1"], "rejected": ["h2", "h3"] }));
    let note = |hunk, line, text| json!({ "hunk": hunk, "side": "new", "lines": [line, line], "text": text });
    json!([with(
        verdicts,
        json!({ "meta": { "lineNotes": [note("h2", 11, "Too low"), note("h3", 21, "Why?")] } })
    )])
}

fn spec_of(page: &Page) -> &Value {
    &page.first_ask()["spec"]
}

#[test]
fn the_command_marks_what_is_unchanged_and_shows_comments_at_their_lines() {
    let machine = changed_repository();
    let first = start_review(&machine, "--json");
    first.page().submit(first_answers());
    assert_includes(
        &first.wait().json()["comments"],
        json!([{ "id": "c1", "text": "Too low" }, { "id": "c2" }]),
    );

    // The second hunk grows by a line, so the third moves.
    machine.write("src/settings.txt", settings(["a=2", "b=3\nb=4", "c=2"]));
    machine.write("../replies.json", "\u{feff}[{\"id\": \"c1\", \"text\": \"Raised\"}]\r\n");
    let second = machine
        .askpanel("review --no-open --json --replies ../../replies.json")
        .current_dir(machine.path("src"))
        .spawn();
    let page = second.page();
    assert_eq!(spec_of(&page)["earlierVerdicts"], json!({ "h1": true, "h3": false }));
    assert_includes(
        &spec_of(&page)["threads"],
        json!([
            { "id": "c1", "hunk": "h2", "lines": [11, 11], "quote": "+b=2", "changed": true, "reply": "Raised" },
            { "id": "c2", "hunk": "h3", "lines": [22, 22], "text": "Why?", "changed": false },
        ]),
    );
    let verdicts = answered("patch", "code_diff", json!({ "accepted": ["h1", "h2"], "rejected": ["h3"] }));
    page.submit(json!([with(verdicts, json!({ "meta": { "hunkNotes": { "h3": "Still" } } }))]));
    assert_eq!(second.wait().json()["comments"][0]["id"], "c3");

    // What was dealt with is gone, and what is open stays.
    let threads = spec_of(&start_review(&machine, "").page())["threads"].clone();
    assert_eq!(Vec::from_iter(array(&threads).iter().map(|thread| &thread["id"])), ["c2", "c3"]);
}

#[test]
fn the_tool_takes_replies_by_id_and_an_old_result_changes_nothing() {
    let machine = changed_repository();
    let mut client = Host::new().connect(machine.mcp("--open"));
    let first = json!({ "token": client.call("review_changes", json!({}))["token"] });
    Page::open(&machine.next_browser_link()).submit(first_answers());
    assert_eq!(client.call("elicit_result", first.clone())["comments"][1]["id"], "c2");

    let refusal = client.call("review_changes", json!({ "replies": [{ "id": "c9", "text": "Done" }] }));
    assert_contains(&refusal["errors"][0], "use one of c1, c2");
    let second =
        client.call("review_changes", json!({ "replies": [{ "id": "c2", "text": "It is needed" }] }));
    let page = Page::open(&machine.next_browser_link());
    assert_eq!(spec_of(&page)["threads"][1]["reply"], "It is needed");
    page.accept_all();
    client.call("elicit_result", json!({ "token": second["token"] }));
    client.call("elicit_result", first);

    client.call("review_changes", json!({}));
    let page = Page::open(&machine.next_browser_link());
    assert_eq!(spec_of(&page)["earlierVerdicts"], json!({ "h1": true, "h2": true, "h3": true }));
    assert!(spec_of(&page)["threads"].is_null());
}

#[test]
fn only_the_very_change_that_was_accepted_counts_as_unchanged() {
    let machine = changed_repository();
    machine.write("data.bin", b"\0one");
    let first = start_review(&machine, "");
    let edited = settings(["a=9", "", ""]).split_inclusive('\n').take(4).collect::<String>();
    first.page().accept_all_with_edit("h2", &edited);
    first.wait().assert_code(0);
    machine.write("data.bin", b"\0two");
    // The binary file may have changed unseen, and the first setting was accepted only with an edit.
    assert_eq!(
        spec_of(&start_review(&machine, "").page())["earlierVerdicts"],
        json!({ "h3": true, "h4": true })
    );
}

#[test]
fn an_edit_of_a_rejected_hunk_reaches_the_agent_and_is_not_applied() {
    let machine = Machine::with_repository();
    machine.write("limits.txt", "dry=22\nwet=60\n");
    let verdicts = answered("patch", "code_diff", json!({ "accepted": [], "rejected": ["h1"] }));
    let answers =
        json!([with(verdicts, json!({ "meta": { "rejectedEdits": { "h1": "dry=25\nwet=60\n" } } }))]);
    let review = start_review(&machine, "");
    review.page().submit(answers.clone());
    assert_eq!(review.wait().assert_exit(0, "+dry=25").stdout, "");

    let mut client = Host::new().connect(machine.mcp("--open"));
    let token = json!({ "token": client.call("review_changes", json!({}))["token"] });
    Page::open(&machine.next_browser_link()).submit(answers);
    let suggested = json!([{ "path": "limits.txt", "lines": [1, 1], "text": "dry=25\n" }]);
    assert_includes(
        &client.call("elicit_result", token),
        json!({ "accepted": 0, "rejectedEdits": suggested }),
    );
}

#[test]
fn the_same_change_to_other_lines_and_a_picture_too_large_to_see_are_new() {
    let machine = Machine::with_repository();
    let functions = |first: u8, second: u8| {
        [first, second].map(|check| format!("{0}check={check}\n{0}", "same\n".repeat(5))).concat()
    };
    machine.write("a.txt", functions(1, 1));
    machine.write("b.png", b"\0small");
    commit_all(&machine);
    machine.write("a.txt", functions(1, 0));
    machine.write("b.png", [0, 1].repeat(1_100_000));
    let first = start_review(&machine, "");
    first.page().accept_all();
    first.wait().assert_code(0);
    machine.write("a.txt", functions(0, 0));
    machine.write("b.png", [0, 2].repeat(1_100_000));
    assert_eq!(spec_of(&start_review(&machine, "").page())["earlierVerdicts"], json!({ "h2": true }));
}

#[test]
fn a_review_of_other_paths_leaves_a_comment_open() {
    let machine = changed_repository();
    let first = start_review(&machine, "");
    first.page().submit(first_answers());
    first.wait().assert_code(0);
    machine.write("other.txt", "new\n");
    let second = start_review(&machine, "-- other.txt");
    second.page().accept_all();
    second.wait().assert_code(0);
    assert_includes(
        &spec_of(&start_review(&machine, "").page())["threads"],
        json!([{ "lines": [11, 11] }, { "lines": [21, 21] }]),
    );
}

#[test]
fn a_comment_beside_a_hunk_stays_open_at_its_line() {
    let machine = changed_repository();
    machine.write("src/settings.txt", settings(["a=2", "b=1", "c=1"]));
    let first = start_review(&machine, "");
    let verdicts = answered("patch", "code_diff", json!({ "accepted": [], "rejected": ["h1"] }));
    let note = json!({ "hunk": "h1", "side": "new", "lines": [11, 11], "text": "This too" });
    first.page().submit(json!([with(verdicts, json!({ "meta": { "lineNotes": [note] } }))]));
    first.wait().assert_code(0);
    let thread = |settings: String| {
        machine.write("src/settings.txt", settings);
        spec_of(&start_review(&machine, "").page())["threads"][0].clone()
    };
    assert_includes(
        &thread(settings(["top\na=3", "b=1", "c=1"])),
        json!({ "quote": " b=1", "lines": [12, 12], "changed": false }),
    );
    assert_includes(&thread(settings(["a=2", "b=2", "c=1"])), json!({ "hunk": "h2", "changed": true }));
}
