//! The built `askpanel` command, from the outside: its arguments, streams, routes, MCP tools and files.
//!
//! These tests import none of askpanel's crates. Each has a [`support::Machine`] of its own, and
//! [`support::Page`] stands in for the person. What only a browser shows is tested in `/tests`.
//!
//! A test that waits for seconds, or works through a huge input, is in a module named `slow`.
//! `-- --skip ::slow::` leaves those out. Many tests mostly wait, so `--test-threads` may exceed the cores.
#![cfg(unix)]
#![expect(clippy::unwrap_used, reason = "helpers of tests may panic, as tests do")]

mod commands;
mod hooks;
mod hosting;
mod http;
mod inbox;
mod mcp;
mod released;
mod review;
mod rules;
mod setup;
mod support;
mod terminal;
