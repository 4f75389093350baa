//! What 0.1.0 gave its users. If one of these fails, fix the change and not the test.
//!
//! `/tests/released/README.md` describes the fixtures.

mod commands;
mod servers;
mod settings;
mod store;

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{checkout, read_json};

fn fixture_path(name: &str) -> PathBuf {
    checkout("tests/released/fixtures").join(name)
}

fn fixture(name: &str) -> Value {
    read_json(fixture_path(name))
}
