//! Keeps rounds, and serves them over HTTP and MCP. A round is one request, from being asked until it has ended.
//!
//! There are five ways to run it: [`serve_http`], [`serve_stdio`], [`serve_inbox`], [`CommandRound`] for a command that
//! asks once, and [`serve_bridge`] for a program that does. Each starts its own async runtime and blocks. [`LocalInbox`],
//! [`Pairing`] and [`LateAnswers`] are for commands that serve nothing themselves.
//!
//! Each module uses only those in the rows above it:
//!
//! | Module | Job |
//! | --- | --- |
//! | `api` | What HTTP and MCP share: errors, and reading the request in a call |
//! | `client` | Requests to other servers |
//! | `telemetry` | The log and the metrics |
//! | `store` | What is kept, in SQLite or Postgres. All SQL is here |
//! | `rounds` | The life of a round, and who may do what with it |
//! | `webhooks` | Telling the operator's receiver how rounds have ended |
//! | `browser`, `inbox` | Links and opening them; the list of open rounds and its notifications |
//! | `http`, `mcp` | The routes; the tools |
//! | `run` | The ways to run, put together from the rest |

mod api;
mod browser;
mod client;
mod http;
mod inbox;
mod mcp;
mod rounds;
mod run;
mod store;
mod telemetry;
mod webhooks;

pub use browser::find_launcher;
pub use http::{UserHeader, origin_of};
pub use inbox::{PhoneOptions, Topic};
pub use mcp::DEFAULT_RETRIES;
pub use rounds::{DEFAULT_MAX_OPEN, LocalDraft, Purpose, Receipt};
pub use run::{
    CommandRound, HttpOptions, InboxOptions, LateAnswers, LocalInbox, Pairing, RunningRound, StdioOptions,
    StoreOptions, serve_bridge, serve_http, serve_inbox, serve_stdio,
};
pub use store::PAIRING_MINUTES;
pub use telemetry::LogLevel;
pub use webhooks::Webhook;
