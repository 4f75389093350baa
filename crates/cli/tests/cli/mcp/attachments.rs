//! A model gets an attached image as an image and any other file as a file, and no base64 in its text.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::mcp::{Client, Host};
use crate::support::requests::{answered, ask, set_of};
use crate::support::{Machine, Server, checkout, string};

const LOG: &[u8] = b"It broke.\n";

/// Attaches a picture and a log, checks what is the same on each transport, and returns the result.
fn result_with_picture_and_log(client: &mut Client) -> Value {
    let picture = BASE64_STANDARD.encode(fs::read(checkout("docs/images/themes.png")).unwrap());
    let files = json!([
        { "name": "shot.png", "mimeType": "image/png", "data": picture },
        { "name": "../run.log", "mimeType": "text/plain", "data": BASE64_STANDARD.encode(LOG) },
    ]);
    let set = set_of([ask("a", "attachment", json!({ "max": 2 }))]);
    let token = &client.call("elicit", json!({ "askSet": set }))["token"];
    client.call("elicit_submit", json!({ "token": token, "answers": [answered("a", "attachment", files)] }));
    let result = client.call_tool("elicit_result", json!({ "token": token }));
    assert!(
        string(&result["content"][0]["text"]).len() + result["structuredContent"].to_string().len() < 2000
    );
    assert!(result["content"][1] == json!({ "type": "image", "mimeType": "image/png", "data": picture }));
    result
}

#[test]
fn over_stdio_a_file_is_a_path() {
    let machine = Machine::new();
    let mut client = Host::new().connect(machine.mcp(""));
    let result = result_with_picture_and_log(&mut client);
    assert_eq!(fs::read(string(&result["structuredContent"]["files"][1]["path"])).unwrap(), LOG);
}

#[test]
fn over_http_a_file_is_a_resource() {
    let machine = Machine::new();
    let server = Server::start(&machine, "");
    let result = result_with_picture_and_log(&mut Host::new().connect_over_http(&server));
    assert_eq!(BASE64_STANDARD.decode(string(&result["content"][2]["resource"]["blob"])).unwrap(), LOG);
}
