//! What opens the inbox, and where that may be read.

use serde_json::json;

use crate::support::requests::{ask, example, set_of};
use crate::support::{Inbox, Machine, Page, Server, assert_contains, assert_lacks, http, secret_of, string};

#[test]
fn its_secret_alone_opens_it_and_no_token_or_secret_ask_is_stored() {
    let machine = Machine::new();
    let (inbox, server) = (Inbox::start(&machine), Server::start(&machine, ""));
    let secret_ask = set_of([ask("passphrase", "text", json!({ "secret": true }))]);
    let asking = machine.askpanel("ask - --no-open").stdin_json(&secret_ask).spawn();
    asking.link();
    let round = server.open(example("approval"));
    let listed = &inbox.wait_for_rounds(1)[0];
    assert_contains(&listed["title"], "legacy_sessions");

    let (token, id) = (string(&round["token"]), string(&listed["id"]));
    for path in [
        "/",
        "/inbox",
        &format!("/inbox/{token}"),
        &format!("/inbox/{token}/rounds"),
        &format!("/inbox/x/rounds/{id}"),
        &format!("/r/{id}"),
    ] {
        assert_eq!(http::get(&(http::origin_of(&inbox.link) + path)).status, 404, "{path}");
    }
    assert_eq!(server.result(&listed["id"]).status, 404);

    let stored = machine.state();
    assert_eq!([token, "passphrase", "ask_confirm"].map(|text| stored.contains(text)), [false, false, true]);
}

#[test]
fn a_link_on_a_command_line_works_once_and_no_secret_is_stored() {
    let machine = Machine::new();
    machine.write("plan.md", "# Plan\n\nFirst step\n");
    // Returns where the link led.
    let follow_next_link = || {
        let link = machine.next_browser_link();
        let lasting = http::get(&link).url;
        assert_eq!(http::get(&link).status, 410);
        assert_eq!(http::get(&lasting).status, 200);
        for secret in [secret_of(&link), secret_of(&lasting)] {
            assert_lacks(&machine.state(), secret);
        }
        lasting
    };

    let asking = machine.askpanel("ask plan.md").spawn();
    assert!(Page::open(&follow_next_link()).has_text("First step"));

    let inbox = Inbox::of(machine.askpanel("inbox --port 0"));
    assert_eq!(follow_next_link(), inbox.link);
    assert!(inbox.open(&inbox.wait_for_rounds(1)[0]).has_text("First step"));

    // What reads the stderr of an approval may be a model.
    assert_lacks(&asking.kill().stderr, "http:");
}

#[test]
fn a_bookmark_outlasts_the_file_that_had_its_secret() {
    let machine = Machine::new();
    let mut secrets = vec!["a-secret_of_0-1-0-with-32-letter".to_owned()];
    machine.write(machine.state_folder().join("rounds.db-live/inbox-secret"), &secrets[0]);
    for _ in 0..2 {
        let inbox = Inbox::start(&machine);
        secrets.push(secret_of(&inbox.link).to_owned());
        for secret in &secrets {
            assert_eq!(
                http::get(&format!("{}/inbox/{secret}/rounds", http::origin_of(&inbox.link))).status,
                200
            );
            assert_lacks(&machine.state(), secret);
        }
    }
}
