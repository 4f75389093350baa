//! `askpanel serve`.

mod access;
mod assets;
mod connections;
mod expiry;
mod rounds;
mod store;

use serde_json::{Value, json};

use crate::support::Server;
use crate::support::requests::{answered, one_ask};

/// Opens a round that asks for a number, and returns its token.
fn open_number(server: &Server) -> Value {
    server.open(one_ask("n", "number"))["token"].take()
}

fn number(value: impl Into<Value>) -> Value {
    json!([answered("n", "number", value)])
}
