//! Tells the person that a new round is waiting.

use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::thread;

use askpanel_core::Source;
use askpanel_system::output;

use crate::rounds::InboxItem;

/// Runs the program of `--notify`. Neither argument starts with text from the request, so neither can be read
/// as an option.
pub(super) fn run_program(program: &OsStr, round: &InboxItem) {
    let heading = Source::read(&round.source)
        .map_or("askpanel".to_owned(), |source| format!("askpanel: {}", source.line()));
    let mut command = Command::new(program);
    command.args([heading, format!("“{}”", round.title)].map(|text| text.replace(char::is_control, " ")));
    thread::spawn(move || match command.stdin(Stdio::null()).stdout(Stdio::null()).status() {
        Ok(status) if status.success() => {}
        Ok(status) => output::message(&format!("warning: the program of --notify failed ({status})")),
        Err(error) => output::message(&format!("warning: the program of --notify did not start: {error}")),
    });
}
