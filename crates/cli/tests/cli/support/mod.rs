//! What the tests share.

mod assertions;
mod dice;
pub mod http;
mod machine;
pub mod mcp;
mod page;
mod process;
pub mod requests;
pub mod schema_facts;
mod server;

pub use assertions::{
    PATIENCE, array, assert_contains, assert_includes, assert_lacks, assert_matches, captures, string,
    wait_for, wait_until,
};
pub use dice::Dice;
pub use machine::{BINARY, Machine, checkout, read_json};
pub use page::{Page, secret_of};
pub use process::{Finished, Invocation, Process};
pub use server::{Inbox, Server};
