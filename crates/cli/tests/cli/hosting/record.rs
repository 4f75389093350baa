//! Who answered and when, metadata, a round's own time, retries, and the list.

use std::thread;

use serde_json::{Value, json};

use super::{answer_key, body_with, open_with, text};
use crate::support::{
    Machine, Server, array, assert_contains, assert_includes, assert_lacks, assert_matches, http, string,
};

#[test]
fn answered_by_comes_from_the_named_header_alone() {
    let machine = Machine::new();
    let (named, unnamed) = (Server::start(&machine, "--user-header X-User"), Server::start(&machine, ""));
    let result_after = |server: &Server, headers: http::Headers| {
        let round = open_with(server, json!({}));
        let submission =
            json!({ "token": answer_key(&round), "answers": text("Because"), "answeredBy": "claimed" });
        server.post_with("/elicit/submit", headers, submission.clone()).assert_ok();
        // A retry changes nothing, whoever sends it.
        server.post_with("/elicit/submit", &[("x-user", "later")], submission).assert_ok();
        server.result(&round["token"]).json()
    };
    let result = result_after(&named, &[("x-user", "support@example.com")]);
    assert_eq!(result["answeredBy"], "support@example.com");
    assert_matches(&result["answeredAt"], r"^20\d\d-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$");
    for (server, headers) in [
        (&named, &[("x-forwarded-user", "other")][..]),
        (&named, &[("x-user", "claimed"), ("x-user", "other")]),
        (&unnamed, &[("x-user", "other")]),
    ] {
        assert_eq!(result_after(server, headers).get("answeredBy"), None, "{headers:?}");
    }
}

#[test]
fn metadata_comes_back_with_every_digit_and_the_person_never_gets_it() {
    let machine = Machine::new();
    let (server, metadata) =
        (Server::start(&machine, ""), r#"{"ticket":123456789012345678901234567890,"for":"agents-only"}"#);
    let body = body_with(json!({ "metadata": "HERE" })).to_string().replace(r#""HERE""#, metadata);
    let round = http::send(&server.url("/elicit"), &[], Some(body)).unwrap().assert_ok();
    let key = answer_key(&round);
    let seen_by_person = || {
        [format!("/r/{key}"), format!("/elicit/result/{key}?watchMs=0"), format!("/elicit/result/{key}")]
            .map(|path| server.get(&path).text())
            .concat()
    };
    assert_lacks(
        &(seen_by_person() + &server.submit(&key.into(), &text("Because")).text() + &seen_by_person()),
        "agents-only",
    );
    assert_contains(&server.result(&round["token"]).text(), metadata);
    assert_contains(&server.get("/elicit/rounds").text(), metadata);
}

#[test]
fn a_wrong_field_is_refused_by_name_and_an_unknown_one_gets_a_warning() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    for (fields, says) in [
        (json!({ "metadata": "x".repeat(16_383) }), "/metadata: this is over the limit of 16 kB"),
        (json!({ "ttlSeconds": 0 }), "/ttlSeconds: expected a number"),
        (json!({ "ttlSeconds": "60" }), "/ttlSeconds: expected a number"),
        (json!({ "ttlSeconds": 1e300 }), "/ttlSeconds: expected a number"),
    ] {
        assert_contains(&server.post("/elicit", body_with(fields)).json_with_status(400)["errors"][0], says);
    }
    assert_eq!(
        open_with(&server, json!({ "metadata": "x".repeat(16_382), "ttlSeconds": null }))["warnings"],
        json!([])
    );
    let warnings =
        open_with(&server, json!({ "callbackUrl": "https://app.example", "ttl": 5 }))["warnings"].take();
    assert_includes(&warnings, json!([{ "path": "/callbackUrl" }, { "path": "/ttl" }]));
    assert_contains(&warnings[0]["message"], "--webhook");
    assert_contains(&warnings[1]["message"], "ttlSeconds");
}

#[test]
fn a_round_has_its_own_time_and_its_answers_outlast_that() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let answered = open_with(&server, json!({ "ttlSeconds": 2 }));
    server.submit(&answered["token"], &text("Because")).assert_ok();
    let left = open_with(&server, json!({ "ttlSeconds": 2 }));
    assert_eq!(left["expiresInMs"], 2000);
    assert_eq!(server.result_within(&left["token"], 20_000).json_with_status(410)["roundStatus"], "expired");
    assert_eq!(server.result(&answered["token"]).json_with_status(200)["answers"], text("Because"));
}

#[test]
fn a_retry_gets_the_same_round_from_any_server_and_across_a_rotation() {
    let machine = Machine::new();
    let serve = || machine.askpanel("serve --port 0 --public-url https://ask.example");
    let old = Server::of(serve().env("ASKPANEL_API_KEY", "old"));
    let new = Server::of(serve().env("ASKPANEL_API_KEY", "new").env("ASKPANEL_PREVIOUS_API_KEY", "old"));
    let open = |server: &Server, bearer, key, body: &Value| {
        server.post_with("/elicit", &[("authorization", bearer), ("idempotency-key", key)], body.clone())
    };
    let approval =
        json!({ "request": { "toolName": "refund", "input": { "amount": 40 } }, "dialect": "tool-call" });
    for (key, body) in [("question", body_with(json!({}))), ("approval", approval)] {
        let secrets = |round: Value| [round["id"].clone(), round["token"].clone(), round["panelUrl"].clone()];
        let mut replies = thread::scope(|scope| {
            [(); 6]
                .map(|()| scope.spawn(|| open(&old, "Bearer old", key, &body).assert_ok()))
                .map(|call| call.join().unwrap())
        })
        .to_vec();
        replies.push(open(&new, "Bearer new", key, &body).assert_ok());
        assert!(
            replies.iter().all(|reply| secrets(reply.clone()) == secrets(replies[0].clone())),
            "{replies:?}"
        );
        assert_eq!(new.get(&format!("/r/{}", answer_key(&replies[0]))).status, 200);
        assert_lacks(&machine.state(), string(&replies[0]["token"]));
    }
    let tokens = [&new, &old].map(|server| {
        open(server, "Bearer old", "midway", &body_with(json!({}))).assert_ok()["token"].take()
    });
    assert_eq!(tokens[0], tokens[1]);
    let other = open(&new, "Bearer old", "question", &body_with(json!({ "metadata": 1 })));
    assert_contains(&other.json_with_status(422)["errors"][0], "another body");
    assert_eq!(
        array(
            &http::get_with(&new.url("/elicit/rounds"), &[("authorization", "Bearer new")]).json()["rounds"]
        )
        .len(),
        3
    );
}

#[test]
fn the_list_is_paged_and_filtered_and_has_no_secret_and_no_local_round() {
    let machine = Machine::new();
    let server = Server::start(&machine, "--max-open 104");
    let asking = machine.askpanel("ask - --no-open").stdin_json(&body_with(json!({}))["askSet"]).spawn();
    asking.link();
    let rounds = Vec::from_iter((0..103).map(|number| open_with(&server, json!({ "metadata": number }))));
    assert_contains(
        &server.post("/elicit", body_with(json!({}))).json_with_status(429)["errors"][0],
        "104 open rounds",
    );
    server.submit(&rounds[0]["token"], &text("Because")).assert_ok();
    server.post("/elicit/cancel", json!({ "token": rounds[1]["token"] })).json_with_status(200);

    let first = server.get("/elicit/rounds?status=open").assert_ok();
    let last =
        server.get(&format!("/elicit/rounds?status=open&after={}", string(&first["next"]))).assert_ok();
    let mut numbers = Vec::from_iter(
        [&first, &last]
            .iter()
            .flat_map(|page| array(&page["rounds"]))
            .map(|row| row["metadata"].as_u64().unwrap()),
    );
    numbers.sort_unstable();
    assert_eq!((numbers, &last["next"]), ((2..103).collect(), &Value::Null));

    let answered = server.get("/elicit/rounds?status=answered,done");
    assert_includes(
        &answered.json()["rounds"],
        json!([{ "id": rounds[0]["id"], "status": "answered", "metadata": 0 }]),
    );
    [string(&rounds[0]["token"]), answer_key(&rounds[0]), "Because"]
        .iter()
        .for_each(|secret| assert_lacks(&answered.text(), secret));
    for query in ["status=Finished", "after=5", "after=5.x", "limit=5"] {
        assert_eq!(server.get(&format!("/elicit/rounds?{query}")).status, 400, "{query}");
    }
}
