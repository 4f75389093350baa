//! The words of a notification, and the program of `--notify`.

use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::thread;

use askpanel_core::Source;
use askpanel_core::strings::Message;
use askpanel_system::output;

use crate::rounds::InboxItem;

pub(super) fn heading(item: &InboxItem) -> String {
    Source::read(&item.source).map_or("askpanel".to_owned(), |source| format!("askpanel: {}", source.line()))
}

/// What waits. A command, a path or an agent's last words may hold a secret, and so count as details.
pub(super) fn body(item: &InboxItem, has_details: bool) -> String {
    let kind = Message::from(item.kind.to_text());
    match &item.tool {
        Some(tool) if !has_details => format!("{kind}: {tool}"),
        None if item.kind.is_pause() && (!has_details || item.title.is_empty()) => kind.to_string(),
        None if !item.kind.is_pause() => format!("“{}”", item.title),
        _ => format!("{kind}: {}", item.title),
    }
}

/// Neither argument starts with text from the request, so neither can be read as an option. The link is no third one,
/// which `notify-send` would refuse.
pub(super) fn run_program(program: &OsStr, item: &InboxItem, link: &str) {
    let mut command = Command::new(program);
    command.args([heading(item), body(item, false)].map(|text| text.replace(char::is_control, " ")));
    command.env("ASKPANEL_LINK", link);
    thread::spawn(move || match command.stdin(Stdio::null()).stdout(Stdio::null()).status() {
        Ok(status) if status.success() => {}
        Ok(status) => output::message(&format!("warning: the program of --notify failed ({status})")),
        Err(error) => output::message(&format!("warning: the program of --notify did not start: {error}")),
    });
}
