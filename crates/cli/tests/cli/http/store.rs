//! The store's file: who may read it, and what a crash or a full disk does to it.

use std::os::unix::fs::MetadataExt;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use serde_json::json;

use super::{number, open_number};
use crate::support::{Machine, Server, http};

#[test]
fn only_its_owner_may_read_it() {
    let machine = Machine::new();
    let server = Server::start(&machine, "--store new/rounds.db");
    server.submit(&open_number(&server), &number(1)).assert_ok();
    let mode = |name| machine.path(name).metadata().unwrap().mode() & 0o777;
    assert_eq!(["new", "new/rounds.db", "new/rounds.db-wal"].map(mode), [0o700, 0o600, 0o600]);
}

#[test]
fn kill_9_loses_no_acknowledged_answer() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let tokens: Vec<_> = (0..120).map(|_| open_number(&server)).collect();
    let (url, process) = (server.url("/elicit/submit"), Mutex::new(Some(server.process)));
    let (next, acknowledged) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let submit_until_killed = || {
        loop {
            let n = next.fetch_add(1, Ordering::Relaxed);
            let Some(token) = tokens.get(n) else { break };
            let body = json!({ "token": token, "answers": number(n) }).to_string();
            let Ok(response) = http::send(&url, &[], Some(body)) else { break };
            assert_eq!(response.status, 200);
            let mut acknowledged = acknowledged.lock().unwrap();
            acknowledged.push(n);
            // The other submits are under way.
            if acknowledged.len() == 40 {
                process.lock().unwrap().take().unwrap().kill();
            }
        }
    };
    thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(submit_until_killed))));

    let acknowledged = acknowledged.into_inner().unwrap();
    assert!((40..120).contains(&acknowledged.len()), "{acknowledged:?}");
    let again = Server::start(&machine, "");
    for n in acknowledged {
        assert_eq!(again.result(&tokens[n]).json()["answers"][0]["value"], n);
    }
}

#[test]
fn a_later_format_or_no_store_at_all_is_refused_and_left_as_it_is() {
    let machine = Machine::new();
    Server::start(&machine, "").process.kill();
    let mut later = fs::read(machine.store()).unwrap();
    // `user_version`, in SQLite's header.
    later[60..64].copy_from_slice(&4_u32.to_be_bytes());
    for (name, bytes, reason) in [
        ("later.db", later, "it has format 4, and this askpanel knows 3"),
        ("notes.db", b"My notes. ".repeat(100), "not a database"),
    ] {
        machine.write(name, &bytes);
        machine.mcp("--store").arg(name).run().assert_exit(4, reason);
        assert!(fs::read(machine.path(name)).unwrap() == bytes, "{name} has changed");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_store_that_cannot_grow_acknowledges_nothing_says_why_and_recovers() {
    use crate::support::assert_contains;
    use crate::support::requests::one_ask;

    let machine = Machine::new();
    let server = Server::of(machine.askpanel_after("trap '' XFSZ", "serve --port 0"));
    let token = open_number(&server);
    server.process.limit_file_size("1");
    for response in [
        server.submit(&token, &number(1)),
        server.post("/elicit", json!({ "askSet": one_ask("n", "number") })),
    ] {
        let refusal = response.json_with_status(507);
        assert_eq!(refusal, json!({ "ok": false, "errors": [refusal["errors"][0]] }));
        assert_contains(&refusal["errors"][0], "the disk is full");
    }
    assert_eq!(server.get("/health").json()["ok"], false);
    assert_eq!(server.result(&token).json(), json!({ "pending": true }));

    server.process.limit_file_size("unlimited");
    server.get("/health").assert_ok();
    server.submit(&token, &number(1)).assert_ok();
}
