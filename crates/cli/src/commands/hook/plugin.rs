//! The line to a plugin that runs inside an agent. `www/package/agent-hook.ts` has the other end.
//!
//! Each message is one line of JSON. The plugin writes its event, and then `"answered"` if the person has answered in
//! the agent's own dialog. Once it has the hook's reply, it writes whether the agent has taken that,
//! or a text for the person on why it has not.

use std::cell::Cell;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use askpanel_agents::hook::Session;
use askpanel_core::json::parse_bytes;
use askpanel_core::limits::MAX_REQUEST_BYTES;
use askpanel_system::{Failure, output};
use serde_json::Value;

const ANSWERED: &str = "answered";

pub(super) struct Plugin {
    second_line: Receiver<Value>,
    is_answered: Cell<bool>,
}

pub(super) fn next_line() -> Result<Value, Failure> {
    let mut line = Vec::new();
    io::stdin()
        .lock()
        .take(MAX_REQUEST_BYTES as u64 + 1)
        .read_until(b'\n', &mut line)
        .map_err(Failure::io("read stdin"))?;
    parse_bytes(&line).map_err(super::invalid)
}

impl Plugin {
    /// Call this once the event has been read.
    pub(super) fn listen() -> Self {
        let (sender, second_line) = mpsc::channel();
        thread::spawn(move || next_line().map(|line| sender.send(line)).is_ok());
        Self { second_line, is_answered: Cell::new(false) }
    }

    pub(super) fn is_answered_in_terminal(&self) -> bool {
        self.is_answered
            .set(self.is_answered.get() || self.second_line.try_recv().is_ok_and(|line| line == ANSWERED));
        self.is_answered.get()
    }

    /// Returns whether the agent has taken the reply.
    pub(super) fn deliver(&self, reply: &Value, session: &Session) -> Result<bool, Failure> {
        output::result(&format!("{reply}\n"))?;
        let line = self.second_line.recv().unwrap_or_default();
        if let Some(reason) = line.as_str().filter(|line| *line != ANSWERED) {
            session.mark_not_applied(reason.to_owned());
        }
        Ok(line == true)
    }
}
