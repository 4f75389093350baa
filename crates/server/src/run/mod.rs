//! The ways to run a server. Each puts a store, routes and tools together, and blocks until it is done.

mod bridge;
mod command_round;
mod http_server;
mod inbox_server;
mod late_answers;
mod local_inbox;
mod pairing;
mod stdio_server;
mod stopping;
mod store_options;

pub use bridge::serve_bridge;
pub use command_round::{CommandRound, RunningRound};
pub use http_server::{HttpOptions, serve_http};
pub use inbox_server::{InboxOptions, serve_inbox};
pub use late_answers::LateAnswers;
pub use local_inbox::LocalInbox;
pub use pairing::Pairing;
pub use stdio_server::{StdioOptions, serve_stdio};
pub use store_options::StoreOptions;
