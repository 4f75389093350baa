//! A store that an earlier build wrote opens with nothing lost.

use std::fs;

use serde_json::{Value, json};

use super::{fixture, fixture_path};
use crate::support::mcp::{Host, accept};
use crate::support::requests::{answered, declined, outcomes};
use crate::support::{Inbox, Machine, Page, Server, array, assert_includes, assert_matches, string};

fn machine_with_store(name: &str) -> Machine {
    let machine = Machine::new();
    machine.write(machine.store(), fs::read(fixture_path(name)).unwrap());
    machine
}

fn token_of(round: &str) -> Value {
    fixture("rounds.json")[round]["token"].take()
}

#[test]
fn has_each_round_as_it_was() {
    let machine = machine_with_store("rounds.db");
    let mut client = Host::new().connect(machine.mcp(""));
    let mut result_of =
        |token: &Value| client.call("elicit_result", json!({ "token": token, "includeRequest": true }));
    for round in fixture("rounds.json").as_object().unwrap().values() {
        assert_includes(&result_of(&round["token"]), round["result"].clone());
    }
    // Both ways round, as the client that stored it wrote `1.0` as `1`.
    let request = result_of(&token_of("open"))["request"].take();
    assert_includes(&request, fixture("request.txt"));
    assert_includes(&fixture("request.txt"), request);
}

#[test]
fn takes_answers_to_an_open_round() {
    let machine = machine_with_store("rounds.db");
    let server = Server::start(&machine, "");
    let page = Page::open(&server.url(&format!("/r/{}", string(&token_of("open")))));
    let answer = |ask: &Value| match string(&ask["id"]) {
        "migrate" => answered("migrate", "confirm", true),
        id => declined(id, string(&ask["type"]).trim_start_matches("ask_")),
    };
    let answers_to = |set: &Value| array(&set["asks"]).iter().map(answer).collect();
    page.submit(answers_to(&page.envelope["request"]));
    let stored = &server.result(&token_of("open")).json()["answers"];
    assert_eq!(outcomes(stored), outcomes(&answers_to(&fixture("request.txt"))));
}

#[test]
fn takes_answers_to_a_hasty_decline_and_keeps_those_that_stand() {
    let machine = machine_with_store("rounds.db");
    let server = Server::start(&machine, "");
    let answers = json!([answered("pods", "number", 5)]);
    assert_includes(
        &server.submit(&token_of("declinedTooFast"), &answers).json(),
        json!({ "answers": answers }),
    );
    assert_eq!(server.submit(&token_of("answered"), &answers).status, 409);
}

#[test]
fn goes_on_with_an_interview_where_it_stopped() {
    let machine = machine_with_store("rounds.db");
    let values = json!([8, "2027-03-09"]);
    let host = Host::new().answering_forms(move |at, _| accept(json!({ "value": values[at] })));
    let mut client = host.connect(machine.mcp(""));
    let round = json!({ "token": token_of("midInterview") });
    assert_includes(
        &client.call("elicit_next", round.clone()),
        json!({ "pending": true, "completed": 3, "total": 4 }),
    );
    assert_matches(&client.forms[0]["message"], r"(?s)Enter 8 or less\..*pods\?");

    let result = client.call("elicit_next", round);
    assert_includes(&result, json!({ "pending": false, "via": "elicitation", "declinedTooFast": ["trust"] }));
    assert_eq!(
        outcomes(&result["answers"]),
        json!({ "ship": true, "trust": "declined", "pods": 8, "day": "2027-03-09" })
    );
}

#[test]
fn a_store_with_listings_keeps_each_rounds_title_source_and_answers() {
    let machine = machine_with_store("listed.db");
    let server = Server::start(&machine, "");
    assert_includes(
        &server.result(&fixture("listed.json")["answered"]).json(),
        json!({ "via": "tool", "answers": [{ "value": "Ada" }] }),
    );
    let source = json!({ "agent": "Agent", "project": "shop" });
    assert_includes(
        &Inbox::start(&machine).wait_for_rounds(2).into(),
        json!([{ "title": "open", "claimedSource": source }, { "title": "answered", "claimedSource": source }]),
    );
}
