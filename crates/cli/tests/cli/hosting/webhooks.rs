//! `--webhook`. The official library of Standard Webhooks verifies each one.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::{Value, json};
use standardwebhooks::Webhook;
use ureq::http::{HeaderMap, HeaderName};

use super::{answer_key, open_with, text};
use crate::support::{Machine, PATIENCE, Server, assert_contains, assert_includes, assert_lacks, wait_until};

const SECRET: &str = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";
const NEXT_SECRET: &str = "whsec_ZmVkY2JhOTg3NjU0MzIxMGZlZGNiYTk4NzY1NDMyMTA=";

struct Endpoint {
    url: String,
    requests: Receiver<(HeaderMap, Vec<u8>)>,
}

impl Endpoint {
    /// It answers with these statuses first, and then with 204.
    fn start(statuses: &'static [u16]) -> Self {
        let (listener, (sender, requests)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
        let url = format!("http://{}/hook?secret-part", listener.local_addr().unwrap());
        thread::spawn(move || {
            for (stream, status) in listener.incoming().zip(statuses.iter().chain(std::iter::repeat(&204))) {
                let mut stream = BufReader::new(stream.unwrap());
                let lines = stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
                let header = |line: String| {
                    line.split_once(": ")
                        .map(|(name, value)| (name.parse::<HeaderName>().unwrap(), value.parse().unwrap()))
                };
                let headers: HeaderMap = lines.filter_map(header).collect();
                let mut body = vec![0; headers["content-length"].to_str().unwrap().parse().unwrap()];
                stream.read_exact(&mut body).unwrap();
                write!(stream.get_mut(), "HTTP/1.1 {status} X\r\nlocation: /elsewhere\r\nconnection: close\r\ncontent-length: 0\r\n\r\n").unwrap();
                let _ = sender.send((headers, body));
            }
        });
        Self { url, requests }
    }

    /// Returns the id and the body of the next request, which each of these secrets must verify.
    fn next(&self, secrets: &[&str]) -> (String, Value) {
        let (headers, body) = self.requests.recv_timeout(PATIENCE).unwrap();
        secrets.iter().for_each(|secret| Webhook::new(secret).unwrap().verify(&body, &headers).unwrap());
        (headers["webhook-id"].to_str().unwrap().to_owned(), serde_json::from_slice(&body).unwrap())
    }

    fn serve(&self, machine: &Machine, secrets: &str) -> Server {
        Server::of(
            machine
                .askpanel("serve --port 0 --user-header x-user --webhook")
                .arg(&self.url)
                .env("ASKPANEL_WEBHOOK_SECRET", secrets),
        )
    }
}

#[test]
fn each_ending_is_posted_with_every_secret_s_signature() {
    let (machine, endpoint, secrets) = (Machine::new(), Endpoint::start(&[]), [SECRET, NEXT_SECRET]);
    let server = endpoint.serve(&machine, &secrets.join(" "));
    let round = open_with(&server, json!({ "metadata": { "ticket": 7 } }));
    let submission = json!({ "token": answer_key(&round), "answers": text("Weil…") });
    server.post_with("/elicit/submit", &[("x-user", "support@example.com")], submission).assert_ok();
    let result = server.result(&round["token"]).json();
    assert_eq!(
        endpoint.next(&secrets).1,
        json!({ "type": "round.answered", "timestamp": result["answeredAt"], "data": result })
    );
    assert_includes(
        &result,
        json!({ "id": round["id"], "answeredBy": "support@example.com", "metadata": { "ticket": 7 } }),
    );

    let round = open_with(&server, json!({ "metadata": 8 }));
    server.post("/elicit/cancel", json!({ "token": round["token"] }));
    assert_includes(
        &endpoint.next(&secrets).1,
        json!({ "type": "round.withdrawn", "data": { "id": round["id"], "metadata": 8 } }),
    );
    let round = open_with(&server, json!({ "ttlSeconds": 1 }));
    assert_includes(
        &endpoint.next(&secrets).1,
        json!({ "type": "round.expired", "data": { "id": round["id"] } }),
    );
}

#[test]
fn an_answer_that_another_process_took_while_it_was_down_is_posted_until_it_is_taken() {
    let (machine, endpoint) = (Machine::new(), Endpoint::start(&[500, 302]));
    let first = endpoint.serve(&machine, SECRET);
    let round = open_with(&first, json!({}));
    first.process.kill();
    Server::start(&machine, "").submit(&round["token"], &text("Because")).assert_ok();

    let server = endpoint.serve(&machine, SECRET);
    let attempts = [(); 3].map(|()| endpoint.next(&[SECRET]));
    assert!(attempts.iter().all(|attempt| *attempt == attempts[0]));
    assert_eq!(attempts[0].1["data"]["answers"], text("Because"));
    wait_until("the webhook to be settled", || {
        server.get("/metrics").text().contains("askpanel_pending_webhooks 0")
    });
    assert_contains(&server.process.stderr(), "the receiver answered 302");
    ["secret-part", &SECRET[6..]].iter().for_each(|secret| assert_lacks(&server.process.stderr(), secret));
}

#[test]
fn it_needs_a_url_and_a_sound_secret() {
    let machine = Machine::new();
    for (url, secret, says) in [
        ("https://app.example", "", "ASKPANEL_WEBHOOK_SECRET"),
        ("https://app.example", "whsec_c2hvcnQ=", "24 to 64 bytes"),
        ("app.example", SECRET, "http or https"),
    ] {
        machine
            .askpanel("serve --port 0 --webhook")
            .arg(url)
            .env("ASKPANEL_WEBHOOK_SECRET", secret)
            .run()
            .assert_exit(2, says);
    }
}
