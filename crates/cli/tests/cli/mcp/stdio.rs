//! Lines on stdin that are no good JSON-RPC.

use serde_json::{Value, json};

use crate::support::mcp::{PROTOCOL_2025_11, Stdio};
use crate::support::{Machine, assert_includes};

/// The fields of a call, in which `id` also appears where it is not the message's.
fn call_with(text: &str) -> String {
    format!(r#""method":"tools/call","params":{{"name":"elicit","arguments":{{"id":9,"askSet":"{text}"}}}}"#)
}

/// Each line must get an error with its id, and the next line must be served.
fn assert_each_is_refused(lines: &[(Value, Vec<u8>)]) {
    let machine = Machine::new();
    let mut server = Stdio::start(machine.mcp("--store :memory:"));
    let mut reply_to = |line: &[u8]| {
        server.send(line);
        server.receive()
    };
    let client = json!({ "name": "test", "version": "1" });
    let hello = json!({ "protocolVersion": PROTOCOL_2025_11, "capabilities": {}, "clientInfo": client });
    reply_to(
        json!({ "jsonrpc": "2.0", "id": 0, "method": "initialize", "params": hello }).to_string().as_bytes(),
    );
    for (id, line) in lines {
        let refusal = reply_to(line);
        assert!(refusal["id"] == *id && refusal["error"]["message"].is_string(), "{id}: {refusal}");
        let ping = json!({ "jsonrpc": "2.0", "id": format!("after {id}"), "method": "ping" });
        assert_includes(
            &reply_to(format!("\r\n{ping}\r").as_bytes()),
            json!({ "id": ping["id"], "result": {} }),
        );
    }
    server.close().assert_code(0);
}

#[test]
fn every_line_with_an_id_gets_a_reply_and_the_next_is_served() {
    let with_id_last = |text, id| format!(r#"{{{},"jsonrpc":"2.0","id":{id}}}"#, call_with(text));
    let latin_1 = with_id_last("café", "3").chars().map(|letter| letter as u8).collect();
    let nested = "[".repeat(500) + &"]".repeat(500);
    assert_each_is_refused(&[
        (json!(1), format!(r#"{{"jsonrpc":"2.0","id":1,{}}}"#, call_with(r"cut \ud83d")).into()),
        (json!("two"), with_id_last(r"\ude00", r#""two""#).into()),
        (json!(3), latin_1),
        (json!(4), with_id_last("a\ttab", "4").into()),
        (json!(5), r#"{"jsonrpc":"2.0","id":5,"method":"tools/ca"#.into()),
        (json!(6), r#"{"jsonrpc":"2.0","id":6,"method":7}"#.into()),
        (json!(7.5), r#"{"jsonrpc":"2.0","id":7.5,"method":"ping"}"#.into()),
        (json!(8), r#"[{"jsonrpc":"2.0","id":8,"method":"ping"}]"#.into()),
        (json!(10), format!(r#"{{"jsonrpc":"2.0","id":10,"method":"ping","params":{nested}}}"#).into()),
    ]);
}

mod slow {
    use super::*;

    #[test]
    fn a_line_over_the_limit_gets_a_reply_and_the_next_is_served() {
        let line = format!(r#"{{{},"jsonrpc":"2.0","id":11}}"#, call_with(&"x".repeat(17 << 20)));
        assert_each_is_refused(&[(json!(11), line.into())]);
    }
}
