//! `askpanel inbox`.

mod pairing;
mod secrets;

use std::fs;

use crate::support::requests::{example, one_ask};
use crate::support::{Inbox, Machine, assert_contains, assert_matches};

#[test]
fn with_no_page_of_it_open_a_round_gets_a_tab() {
    let machine = Machine::new();
    let _inbox = Inbox::start(&machine);
    let _asking = machine.askpanel("ask -").stdin_json(&example("approval")).spawn();
    assert_contains(&machine.next_browser_link(), "/r/");
}

#[test]
fn it_goes_on_after_its_store_was_deleted() {
    let machine = Machine::new();
    let inbox = Inbox::start(&machine);
    inbox.wait_for_rounds(0);
    for name in ["rounds.db", "rounds.db-wal", "rounds.db-shm"] {
        fs::remove_file(machine.state_folder().join(name)).unwrap();
    }
    let _asking = machine.askpanel("ask - --no-open").stdin_json(&one_ask("name", "text")).spawn();
    assert_eq!(inbox.open(&inbox.wait_for_rounds(1)[0]).first_ask()["id"], "name");
}

#[test]
fn a_damaged_store_is_named_with_the_remedy() {
    let machine = Machine::new();
    let asking = machine.askpanel("ask - --no-open").stdin_json(&one_ask("name", "text")).spawn();
    asking.link();
    asking.kill();
    machine.damage_store();
    let said = machine.askpanel("inbox --port 0 --no-open").run().stderr;
    assert_contains(&said, machine.store().to_str().unwrap());
    assert_matches(&said, "(?s)damaged.*move it away");
}
