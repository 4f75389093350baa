//! `askpanel serve` for a team: the record of a round, webhooks, running it, and replicas on Postgres.

mod dead_links;
mod operating;
mod record;
mod replicas;
mod webhooks;

use serde_json::{Value, json};

use crate::support::requests::{answered, one_ask, with};
use crate::support::{Server, secret_of, string};

fn body_with(fields: Value) -> Value {
    with(json!({ "askSet": one_ask("why", "text") }), fields)
}

#[track_caller]
fn open_with(server: &Server, fields: Value) -> Value {
    server.post("/elicit", body_with(fields)).assert_ok()
}

fn text(value: &str) -> Value {
    json!([answered("why", "text", value)])
}

fn answer_key(round: &Value) -> &str {
    secret_of(string(&round["panelUrl"]))
}
