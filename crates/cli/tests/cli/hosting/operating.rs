//! Health, hosts, the log, the metrics, guessing, and stopping.

use std::io::{Read, Write};
use std::thread;

use serde_json::{Value, json};

use super::{answer_key, body_with, open_with, text};
use crate::support::mcp::Host;
use crate::support::{
    Machine, Server, assert_contains, assert_includes, assert_lacks, http, string, wait_until,
};

fn wait_for_waiters(server: &Server, count: usize) {
    wait_until("the waits to begin", || {
        server.get("/metrics").text().contains(&format!("askpanel_awaited_rounds {count}\n"))
    });
}

#[test]
fn health_answers_under_any_host_and_the_rest_under_those_that_are_named() {
    let machine = Machine::new();
    machine.askpanel("serve --port 0 --allow-host askpanel").run().assert_exit(2, "ASKPANEL_API_KEY");
    machine.askpanel("serve --allow-host askpanel:7391").run().assert_exit(2, "without a port");
    let serve = machine.askpanel("serve --port 0 --allow-host AskPanel");
    let server = Server::of(serve.env("ASKPANEL_API_KEY", "new\n").env("ASKPANEL_PREVIOUS_API_KEY", "old"));
    let status =
        |path, host, key| http::get_with(&server.url(path), &[("host", host), ("authorization", key)]).status;
    assert_eq!(status("/health", "10.0.0.7:7391", ""), 200);
    for path in ["/elicit/rounds", "/metrics"] {
        assert_eq!(
            ["Bearer new", "Bearer old", "Bearer older", ""].map(|key| status(path, "askpanel:7391", key)),
            [200, 200, 401, 401]
        );
        assert_eq!(status(path, "10.0.0.7:7391", "Bearer new"), 403);
    }
}

#[test]
fn the_log_is_json_and_neither_it_nor_the_metrics_have_a_secret_or_an_answer() {
    let machine = Machine::new();
    let server = Server::start(&machine, "--log debug --user-header x-user");
    let round = open_with(&server, json!({ "metadata": "private-metadata" }));
    server.get(&format!("/r/{}", answer_key(&round)));
    server.get(&format!("/typo/{}", answer_key(&round)));
    let submission = json!({ "token": answer_key(&round), "answers": text("private-answer") });
    server.post_with("/elicit/submit", &[("x-user", "private-name")], submission).assert_ok();
    Host::new().connect_over_http(&server).call("elicit_result", json!({ "token": round["token"] }));
    open_with(&server, json!({}));

    let metrics = server.get("/metrics").text();
    for line in [
        r#"askpanel_requests_total{route="/r/{token}",status="200"} 1"#,
        r#"askpanel_rounds_total{status="answered"} 1"#,
        "askpanel_open_rounds 1",
    ] {
        assert_contains(&metrics, line);
    }
    server.process.signal("TERM");
    let log = server.process.wait().assert_code(0).stderr;
    let lines = Vec::from_iter(log.lines().skip(1).map(|line| line.parse::<Value>().unwrap()));
    assert_includes(
        &lines[0],
        json!({ "level": "INFO", "message": "round", "id": round["id"], "status": "open" }),
    );
    assert_includes(
        &lines[1],
        json!({ "message": "request", "method": "POST", "route": "/elicit", "status": 200 }),
    );
    for secret in [string(&round["token"]), answer_key(&round), "private-"] {
        assert_lacks(&format!("{log}{metrics}"), secret);
    }
}

#[test]
fn sigterm_ends_waits_as_pending_and_finishes_a_request_that_has_begun() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let [awaited, answered] = [(); 2].map(|()| open_with(&server, json!({})));
    let body = json!({ "token": answered["token"], "answers": text("Because") }).to_string();
    let head =
        format!("POST /elicit/submit HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n", body.len());
    let mut submit = http::connect_and_send(&server.origin, head.as_bytes());
    let url = server.url(&format!("/elicit/result/{}?waitMs=25000", string(&awaited["token"])));
    let wait = thread::spawn(move || http::get(&url));
    wait_for_waiters(&server, 1);

    server.process.signal("TERM");
    assert_eq!(wait.join().unwrap().json_with_status(200)["pending"], true);
    let mut response = String::new();
    submit.write_all(body.as_bytes()).and_then(|()| submit.read_to_string(&mut response)).unwrap();
    assert_contains(&response, "200 OK");
    assert_lacks(&server.process.wait().assert_code(0).stderr, "WARN");
    assert_eq!(Server::start(&machine, "").result(&answered["token"]).json()["answers"], text("Because"));
}

#[test]
fn each_browser_has_its_own_three_waiting_panels() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    for number in 0..5 {
        let url = server
            .url(&format!("/elicit/result/{}?watchMs=25000", answer_key(&open_with(&server, json!({})))));
        thread::spawn(move || {
            http::send(&url, &[("x-forwarded-for", &format!("192.0.2.{number}"))], None).is_ok()
        });
    }
    wait_for_waiters(&server, 5);
}

#[test]
fn a_guesser_is_slowed_down_and_nobody_else() {
    let machine = Machine::new();
    let server = Server::of(machine.askpanel("serve --port 0").env("ASKPANEL_API_KEY", "k3y"));
    let round =
        server.post_with("/elicit", &[("authorization", "Bearer k3y")], body_with(json!({}))).assert_ok();
    let get = |path: &str, from: &str, key| {
        http::get_with(&server.url(path), &[("x-forwarded-for", from), ("authorization", key)])
    };
    // What the caller puts first in the header does not make them somebody else.
    let guess = |number| get(&format!("/r/guess-{number}"), &format!("198.51.100.{number}, 192.0.2.1"), "");
    assert!((0..30).all(|number| guess(number).status == 404));
    let refused = (30..60).map(guess).find(|response| response.status != 404).unwrap();
    assert_eq!((refused.status, refused.header("retry-after")), (429, Some("2")));
    assert_eq!(guess(0).status, 404);
    assert_eq!(get(&format!("/r/{}", answer_key(&round)), "192.0.2.1", "").status, 200);
    assert_eq!(
        [
            get("/r/guess", "192.0.2.2", "").status,
            get("/elicit/result/guess", "192.0.2.1", "Bearer k3y").status
        ],
        [404; 2]
    );
}

#[test]
fn a_url_never_becomes_a_file_and_is_never_repeated() {
    let machine = Machine::new();
    machine.write("questions.json", body_with(json!({}))["askSet"].to_string());
    let closed_port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (command, scheme, code, says) in [
        ("serve --port 0", "POSTGRESQL", 4, "could not open the store in Postgres"),
        ("serve --port 0", "mysql", 2, "postgres://"),
        ("ask questions.json --no-open", "postgres", 2, "can use Postgres"),
        ("doctor", "postgres", 2, "can use Postgres"),
    ] {
        let url = format!("{scheme}://app:hunter2@{closed_port}/app");
        for run in [
            machine.askpanel(command).arg("--store").arg(&url),
            machine.askpanel(command).env("ASKPANEL_STORE", &url),
        ] {
            assert_lacks(&run.run().assert_exit(code, says).stderr, "hunter2");
        }
    }
    for mistyped in ["host=db password=hunter2", "postgres:/app:hunter2@db/app"] {
        assert_lacks(
            &machine
                .askpanel("serve --port 0 --store")
                .arg(mistyped)
                .run()
                .assert_exit(2, "postgres://")
                .stderr,
            "hunter2",
        );
    }
    assert_eq!(Machine::files_in(&machine.project()).len(), 1);
}
