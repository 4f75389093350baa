//! `askpanel pair`, and the flags that notify a phone.

use std::thread;

use serde_json::json;

use crate::support::requests::one_ask;
use crate::support::{Inbox, Machine, assert_contains, assert_lacks, assert_matches, http, string, wait_for};

/// Returns the page for paired devices, and a code.
fn new_code(machine: &Machine, name: &str) -> (String, String) {
    let printed = machine.askpanel("pair").args(name).run().assert_code(0).stdout;
    let (page, code) = printed.lines().last().unwrap().split_once("#pair=").unwrap();
    (page.to_owned(), code.to_owned())
}

fn redeem((page, code): &(String, String)) -> http::Response {
    http::post(page, &json!({ "code": code }))
}

#[test]
fn a_code_pairs_one_device_which_is_shut_out_when_it_is_revoked() {
    let machine = Machine::new();
    let inbox = Inbox::start(&machine);
    inbox.wait_for_rounds(0);
    let (outdated, code) = (new_code(&machine, ""), new_code(&machine, ""));
    let secret = string(&redeem(&code).json_with_status(200)["secret"]).to_owned();
    assert_eq!([redeem(&code).status, redeem(&outdated).status], [404; 2]);
    redeem(&new_code(&machine, "")).json_with_status(200);
    assert_matches(&machine.askpanel("pair --list").run().stdout, r"^phone, paired \d{4}-.*\nphone-2, .*\n$");
    for secret in [&secret, &code.1] {
        assert_lacks(&machine.state(), secret);
    }

    let list = format!("{}/rounds", code.0.replace("paired", &secret));
    let news = format!("{list}?after={}", string(&http::get(&list).json_with_status(200)["tag"]));
    let waiting = thread::spawn(move || http::get(&news).status);
    machine.askpanel("pair --revoke phone").run().assert_code(0);
    let _asking = machine.askpanel("ask - --no-open").stdin_json(&one_ask("name", "text")).spawn();
    assert_eq!(
        [waiting.join().unwrap(), http::get(&list).status, http::get(&format!("{}/rounds", code.0)).status],
        [404; 3]
    );
}

#[test]
fn a_code_expires() {
    let machine = Machine::new();
    let inbox = Inbox::start(&machine);
    inbox.wait_for_rounds(0);
    let code = new_code(&machine, "tablet");
    let [file] = &Machine::files_in(&machine.state_folder().join("rounds.db-live/pairing-codes-1"))[..]
    else {
        panic!("expected one code")
    };
    machine.write(file, r#"{"name": "tablet", "since": 1}"#);
    assert_eq!(redeem(&code).status, 404);
}

#[test]
fn what_cannot_work_is_refused_with_its_remedy() {
    let machine = Machine::new();
    for (line, code, remedy) in [
        ("pair", 4, "start `askpanel inbox`"),
        ("pair --revoke phone", 4, "pair --list"),
        ("inbox --ntfy my-agents", 2, "the URL of a topic"),
        ("inbox --ntfy https://ntfy.example.com/", 2, "the URL of a topic"),
        ("inbox --ntfy-details", 2, "--ntfy <URL>"),
    ] {
        machine.askpanel(line).run().assert_exit(code, remedy);
    }
}

#[test]
fn the_program_of_notify_gets_a_link_without_a_secret_and_no_command() {
    let machine = Machine::new();
    machine.write_script(
        &machine.outside("notify"),
        r#"echo "$# $2 $ASKPANEL_LINK" > told.new && mv told.new told"#,
    );
    let inbox =
        Inbox::of(machine.askpanel("inbox --port 0 --no-open --notify").arg(machine.outside("notify")));
    inbox.wait_for_rounds(0);
    let request = json!({ "toolName": "Bash", "command": "login hunter2" });
    let _asking = machine.askpanel("ask - --dialect permission --no-open").stdin_json(&request).spawn();
    let id = inbox.wait_for_rounds(1)[0]["id"].clone();
    let told = wait_for("the program to run", || std::fs::read_to_string(machine.path("told")).ok());
    assert_contains(
        &told,
        &format!("2 Permission: Bash {}/inbox/paired#{}\n", http::origin_of(&inbox.link), string(&id)),
    );
}
