//! Tells whether Claude Code's own dialog shows, or has been answered.
//!
//! It stops a hook after a no, but leaves it running after a yes. So this reads two of its files: the transcript, which
//! says when the call has begun, and the session's status, which says whether any dialog shows.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use askpanel_core::round::OwnDialog;
use jiff::Timestamp;
use serde_json::Value;

use crate::hook::text;
use crate::hook::transcript::Transcript;
use crate::setup::claude_folder;

/// How long after the hook's start the dialog may appear.
const APPEARING: Duration = Duration::from_millis(1500);
/// The status may flicker between two dialogs.
const DISAPPEARING: Duration = Duration::from_millis(400);

pub(super) fn watch(event: &Value) -> impl Fn() -> OwnDialog + use<> {
    let status_file = claude_folder()
        .ok()
        .zip(env::var("CLAUDE_PID").ok())
        .map(|(folder, pid)| folder.join(format!("sessions/{pid}.json")));
    let watcher = RefCell::new(Watcher {
        call: Call::of(event),
        // Without a terminal, it waits for the hook and asks nobody.
        status_file: status_file
            .filter(|_| env::var("CLAUDE_CODE_SESSION_ATTENDED").is_ok_and(|flag| flag == "1")),
        started: Instant::now(),
        last_shown: None,
        is_answered: false,
    });
    move || watcher.borrow_mut().state()
}

struct Watcher {
    call: Call,
    status_file: Option<PathBuf>,
    started: Instant,
    last_shown: Option<Instant>,
    is_answered: bool,
}

impl Watcher {
    fn state(&mut self) -> OwnDialog {
        let status = || serde_json::from_slice::<Value>(&fs::read(self.status_file.as_ref()?).ok()?).ok();
        let is_shown = status().map(|session| session["status"] == "waiting");
        if is_shown == Some(true) {
            self.last_shown = Some(Instant::now());
        }
        let is_gone =
            is_shown == Some(false) && self.last_shown.is_some_and(|time| time.elapsed() > DISAPPEARING);
        self.is_answered = self.is_answered || is_gone || self.call.has_begun();
        let may_appear = self.status_file.is_some() && self.started.elapsed() < APPEARING;
        match self.is_answered {
            true => OwnDialog::Answered,
            false if self.last_shown.is_some() || may_appear => OwnDialog::Showing,
            false => OwnDialog::Absent,
        }
    }
}

/// The call in the transcript. The event has no id for it, so it is known by its tool and its input.
struct Call {
    tool: Value,
    input: Value,
    transcript: Transcript,
    asked_at: Timestamp,
    /// The ids of the calls like it that have not begun.
    waiting: HashSet<String>,
}

impl Call {
    fn of(event: &Value) -> Self {
        let mut path = PathBuf::from(text(&event["transcript_path"]));
        if let Some(agent) = event["agent_id"].as_str() {
            path = path.with_extension("").join(format!("subagents/agent-{agent}.jsonl"));
        }
        let (tool, input) = (event["tool_name"].clone(), event["tool_input"].clone());
        Self {
            tool,
            input,
            transcript: Transcript::at(path),
            asked_at: Timestamp::now(),
            waiting: HashSet::new(),
        }
    }

    /// The event's input has defaults that the model did not write.
    fn is_like(&self, block: &Value) -> bool {
        let agrees = |(key, value): (&String, &Value)| self.input.get(key).is_none_or(|own| own == value);
        block["type"] == "tool_use"
            && block["name"] == self.tool
            && block["input"].as_object().is_some_and(|input| input.iter().all(agrees))
    }

    /// Returns whether, since the last look, it has begun to run or has got its result.
    fn has_begun(&mut self) -> bool {
        let mut has_begun = false;
        for entry in self.transcript.new_entries(&["\"tool_use", "\"call-started\""]) {
            let blocks = entry["message"]["content"].as_array().map_or(&[][..], Vec::as_slice);
            let alike = Vec::from_iter(
                blocks.iter().filter(|block| self.is_like(block)).map(|block| text(&block["id"]).to_owned()),
            );
            self.waiting.extend(alike);
            // The transcript is written late, so the end of an earlier call like this one may only come now.
            let is_new =
                text(&entry["timestamp"]).parse::<Timestamp>().is_ok_and(|time| time > self.asked_at);
            for id in blocks.iter().map(|block| &block["tool_use_id"]).chain([&entry["toolUseId"]]) {
                has_begun |= self.waiting.remove(text(id)) && is_new;
            }
        }
        has_begun
    }
}
