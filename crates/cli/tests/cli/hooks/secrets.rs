//! The file that an edit changes may hold secrets.

use serde_json::json;

use super::{hook, recorded_event, tool_event};
use crate::support::{Inbox, Machine, Page, Process, assert_contains, assert_lacks, wait_until};

/// Starts the review of an edit whose hunk has "giraffe", in a file that has "zebra" far above it.
fn review_edit(machine: &Machine) -> (Process, Page) {
    machine.write(".env", format!("KEY=zebra-4711\n{}NEAR=giraffe\nPORT=1\n", "\n".repeat(9)));
    let input = json!({ "file_path": ".env", "old_string": "PORT=1", "new_string": "PORT=2" });
    let running = hook(machine, &tool_event(machine, "Edit", input), "").spawn();
    let page = Page::open(&machine.next_browser_link());
    assert!(page.has_text("zebra-4711"), "the person can unfold the whole file");
    assert_lacks(&machine.state(), "zebra-4711");
    assert_contains(&machine.state(), "giraffe");
    (running, page)
}

#[test]
fn an_edit_stores_its_hunks_alone_and_nothing_once_it_is_answered() {
    let machine = Machine::new();
    let (running, page) = review_edit(&machine);
    page.accept_all();
    running.wait();
    assert_lacks(&machine.state(), "giraffe");
}

#[test]
fn an_edit_stores_nothing_once_its_hook_is_stopped() {
    let machine = Machine::new();
    let (running, _) = review_edit(&machine);
    running.signal("TERM");
    running.wait();
    assert_lacks(&machine.state(), "giraffe");
}

#[test]
fn the_next_askpanel_to_run_clears_up_after_a_hook_that_was_killed() {
    let machine = Machine::new();
    review_edit(&machine).0.kill();
    let _inbox = Inbox::start(&machine);
    wait_until("the purge", || !machine.state().contains("giraffe"));
}

#[test]
fn what_was_typed_over_an_edit_goes_with_its_hook() {
    let machine = Machine::new();
    let running = hook(&machine, &recorded_event(&machine, "edit"), "--no-open").spawn();
    let page = running.page();
    page.save_entries(json!({ "patch": { "note": "KEY=s3cret" } }));
    assert_contains(&machine.state(), "s3cret");
    page.hand_back();
    running.wait();
    assert_lacks(&machine.state(), "s3cret");
}
