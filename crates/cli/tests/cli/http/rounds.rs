//! Opening a round, answering it, and fetching its result.

use std::thread;

use serde_json::json;

use super::{number, open_number};
use crate::support::requests::{
    answered, approval_answers, example, one_ask, questionnaire, set_of, typed_answers,
};
use crate::support::{
    Machine, Page, Server, array, assert_contains, assert_includes, assert_lacks, assert_matches, http,
    secret_of, string,
};

#[test]
fn a_round_is_answered_once_and_its_token_is_in_no_page_log_or_file() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    assert_includes(&server.get("/health").json(), json!({ "ok": true, "name": "askpanel" }));

    let round = server.open(one_ask("n", "number"));
    let token = &round["token"];
    assert_includes(&round, json!({ "expiresInMs": 86_400_000, "submitUrl": server.url("/elicit/submit") }));
    assert_contains(&round["panelUrl"], &server.url("/r/"));
    let page = http::get_with(string(&round["panelUrl"]), &[("accept-encoding", "gzip")]);
    assert_eq!(page.header("content-encoding"), Some("gzip"));
    assert_lacks(&String::from_utf8(http::gunzip(&page.body)).unwrap(), string(token));
    assert_eq!(server.result_within(token, 20).json_with_status(200), json!({ "pending": true }));

    assert_eq!(server.submit(&json!("guess"), &number(1)).status, 404);
    let statuses =
        [number("1"), number(1), number(1), number(2)].map(|all| server.submit(token, &all).status);
    assert_eq!(statuses, [422, 200, 200, 409]);
    assert_includes(
        &server.result(token).json(),
        json!({ "pending": false, "via": "http", "answers": [{ "value": 1 }] }),
    );

    assert_lacks(&machine.state(), string(token));
    let log = server.process.kill();
    assert_lacks(&(log.stdout + &log.stderr), string(token));
}

#[test]
fn a_request_that_cannot_be_asked_is_refused() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let refusal = server.post("/elicit", json!({ "askSet": set_of([]) })).json_with_status(400);
    assert_eq!((&refusal["ok"], array(&refusal["errors"]).len()), (&json!(false), 1));
    assert_matches(&refusal["errors"][0], "^/askSet/asks: ");
    assert_eq!(server.post("/elicit", json!({ "request": questionnaire(), "dialect": "none" })).status, 400);
}

#[test]
fn a_request_with_a_secret_is_refused_however_it_is_marked() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let form = |pin| {
        let schema = json!({ "type": "object", "properties": { "pin": pin }, "required": ["pin"] });
        json!({ "message": "Sign in", "requestedSchema": schema })
    };
    let mut beside_its_prompt = one_ask("pin", "text");
    beside_its_prompt["asks"][0]["secret"] = true.into();
    for request in [
        form(json!({ "type": "string", "format": "password" })),
        form(json!({ "type": "string", "writeOnly": true })),
        beside_its_prompt,
    ] {
        assert_eq!(server.post("/elicit", json!({ "request": request })).status, 400, "{request}");
    }
}

#[test]
fn any_dialect_is_taken_and_the_result_has_its_reply() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let reply_to = |body, answer: fn(Page)| {
        let round = server.post("/elicit", body).assert_ok();
        answer(Page::open(string(&round["panelUrl"])));
        server.result(&round["token"]).json()["reply"].take()
    };
    let questions = json!({ "request": questionnaire(), "dialect": "opencode" });
    let reply = reply_to(questions, |page| page.submit(typed_answers("DuckDB")));
    assert_eq!(reply, json!({ "answers": [["DuckDB"]] }));

    let patch = "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n";
    let accept = |page: Page| {
        page.submit(json!([answered("patch", "code_diff", json!({ "accepted": ["h1"], "rejected": [] }))]));
    };
    assert_eq!(reply_to(json!({ "request": patch }), accept), patch);
}

#[test]
fn of_50_racing_submits_across_two_processes_exactly_one_wins() {
    let machine = Machine::new();
    let starting = [(); 2].map(|()| machine.askpanel("serve --port 0"));
    let servers = thread::scope(|scope| {
        starting.map(|server| scope.spawn(|| Server::of(server))).map(|thread| thread.join().unwrap())
    });
    let token = open_number(&servers[0]);
    let statuses: Vec<u16> = thread::scope(|scope| {
        let (servers, token) = (&servers, &token);
        let submit = |n: usize| scope.spawn(move || servers[n % 2].submit(token, &number(n)).status);
        let racing: Vec<_> = (0..50).map(submit).collect();
        racing.into_iter().map(|thread| thread.join().unwrap()).collect()
    });
    let count = |wanted| statuses.iter().filter(|status| **status == wanted).count();
    assert_eq!((count(200), count(409)), (1, 49), "{statuses:?}");
    let winner = statuses.iter().position(|status| *status == 200).unwrap();
    assert_eq!(servers[1].result(&token).json()["answers"][0]["value"], winner);
}

#[test]
fn a_link_shows_and_answers_its_round_and_nothing_else() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let round = server.open(example("approval"));
    let (token, link) = (&round["token"], string(&round["panelUrl"]));
    let (key, answers) = (json!(secret_of(link)), approval_answers());
    assert_lacks(&http::get(link).text(), string(token));
    for route in ["/elicit/cancel", "/elicit/hand-back"] {
        assert_eq!(server.post(route, json!({ "token": key })).status, 403, "{route}");
    }
    server.submit(&key, &answers).assert_ok();
    assert_eq!(server.result(&key).status, 403);
    assert_includes(&server.result(token).json(), json!({ "answers": answers }));
}

#[test]
fn the_token_of_an_approval_neither_shows_nor_answers_it() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let call =
        server.post("/elicit", json!({ "request": { "toolName": "deploy", "input": {} } })).assert_ok();
    let yes = json!([answered("approved", "confirm", true)]);
    assert_eq!(server.get(&format!("/r/{}", string(&call["token"]))).status, 403);
    assert_eq!(server.submit(&call["token"], &yes).status, 403);
    server.submit(&json!(secret_of(string(&call["panelUrl"]))), &yes).assert_ok();
}

mod slow {
    use super::*;

    #[test]
    fn open_rounds_have_a_limit() {
        let machine = Machine::new();
        let server = Server::start(&machine, "--store :memory:");
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..2500).for_each(|_| drop(server.open(one_ask("a", "confirm")))));
            }
        });
        let refusal = server.post("/elicit", json!({ "askSet": one_ask("a", "confirm") }));
        assert_eq!(refusal.status, 429);
        assert_contains(&refusal.text(), "limit of 10000");
    }
}
