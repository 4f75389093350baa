//! Who may reach the server: hosts, origins, proxies and the API key.

use std::io::{BufRead, BufReader};

use serde_json::json;

use super::number;
use crate::support::requests::{example, one_ask};
use crate::support::{Machine, Server, assert_contains, http};

/// The status of the reply to a POST whose body never ends.
fn status_of_unfinished_post(server: &Server, path: &str, headers: &str, body: &[u8]) -> String {
    let request = [format!("POST {path} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes(), body].concat();
    let mut line = String::new();
    BufReader::new(http::connect_and_send(&server.origin, &request)).read_line(&mut line).unwrap();
    line.split(' ').nth(1).unwrap_or_default().to_owned()
}

#[test]
fn foreign_hosts_and_origins_are_refused_and_a_large_body_is_not_read() {
    let machine = Machine::new();
    let server = Server::start(&machine, "--allow-origin null");
    let host = format!("Host: {}", server.origin.trim_start_matches("http://"));
    let chunked = "Transfer-Encoding: chunked";
    for path in ["/elicit", "/elicit/submit", "/mcp"] {
        for (headers, status) in [
            (format!("Host: rebound.example\r\n{chunked}"), "403"),
            (format!("{host}\r\nOrigin: https://other.example\r\n{chunked}"), "403"),
            (format!("{host}\r\nContent-Length: {}", 1 << 30), "413"),
        ] {
            assert_eq!(status_of_unfinished_post(&server, path, &headers, b""), status, "{path} {headers}");
        }
    }
    let size = (16 << 20) + 1;
    let chunk = [format!("{size:x}\r\n").into_bytes(), vec![0; size]].concat();
    assert_eq!(status_of_unfinished_post(&server, "/elicit", &format!("{host}\r\n{chunked}"), &chunk), "413");
}

#[test]
fn an_api_key_is_needed_beyond_loopback_and_behind_a_proxy() {
    let machine = Machine::new();
    for flags in ["--host 0.0.0.0", "--public-url https://ask.example"] {
        machine.askpanel("serve --port 0").args(flags).run().assert_exit(2, "ASKPANEL_API_KEY");
    }
}

#[test]
fn without_an_api_key_a_forwarded_request_opens_no_round() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    for path in ["/elicit", "/mcp"] {
        let body = json!({ "askSet": example("approval") });
        assert_eq!(server.post_with(path, &[("x-forwarded-for", "192.0.2.1")], body).status, 403, "{path}");
    }
}

#[test]
fn the_api_key_guards_what_opens_rounds() {
    let machine = Machine::new();
    let serve = machine.askpanel("serve --port 0 --public-url https://ask.example/team/");
    let server = Server::of(serve.env("ASKPANEL_API_KEY", "k3y"));
    let open = |path, key| {
        server.post_with(path, &[("authorization", key)], json!({ "askSet": one_ask("n", "number") }))
    };
    for path in ["/elicit", "/mcp"] {
        assert_eq!(open(path, "Bearer key").status, 401, "{path}");
    }
    let round = open("/elicit", "Bearer k3y").assert_ok();
    assert_contains(&round["panelUrl"], "https://ask.example/team/r/");
    let submission = json!({ "token": round["token"], "answers": number(1) });
    server.post_with("/elicit/submit", &[("origin", "https://ask.example")], submission).assert_ok();
}
