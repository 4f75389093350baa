//! The program at the other end of stdin and stdout.

use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{io, thread};

use askpanel_system::{Failure, output};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::Start;

/// A receipt has a limit on its size. Further errors show once these are mended.
const MOST_ERRORS: usize = 20;
const MOST_CHARACTERS: usize = 250;

const STOPPED: &str = "The program that asked has stopped, and did not use these answers.";

pub(super) struct Program {
    lines: mpsc::Receiver<String>,
    /// Its sender is dropped at the end of stdin.
    presence: watch::Receiver<()>,
    deadline: Option<Instant>,
}

impl Program {
    pub(super) fn connect() -> Result<(Self, Start), Failure> {
        let ((sender, lines), (present, presence)) = (mpsc::channel(), watch::channel(()));
        thread::spawn(move || {
            let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
            drop(present);
        });
        let start: Start = serde_json::from_str(&lines.recv().unwrap_or_default())
            .map_err(|error| Failure::Other(format!("the options are wrong: {error}")))?;
        if start.timeout.is_some_and(|seconds| seconds <= 0.0) {
            return Err(Failure::Usage("timeout: expected a number of seconds above 0"));
        }
        let timeout = start.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Ok((Self { lines, presence, deadline }, start))
    }

    pub(super) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub(super) async fn has_left(&self) {
        let _ = self.presence.clone().changed().await;
    }

    pub(super) fn give_link(&self, link: &str) {
        // If nobody reads it, stdin ends too.
        let _ = tell(&json!({ "link": link }));
    }

    pub(super) fn give_reply(&self, json: &str) {
        let _ = tell(&json!({ "reply": json }));
    }

    /// Waits for it. A program that stops first has not used the answers.
    pub(super) fn receipt(&self) -> Value {
        let line = self.lines.recv().ok().and_then(|line| serde_json::from_str(&line).ok());
        let mut receipt = line
            .filter(Value::is_object)
            .unwrap_or_else(|| json!({ "status": "failed", "message": STOPPED }));
        if let Some(errors) = receipt["errors"].as_array_mut() {
            errors.truncate(MOST_ERRORS);
            for text in
                errors.iter_mut().filter_map(Value::as_object_mut).flat_map(|error| error.values_mut())
            {
                *text =
                    String::from_iter(text.as_str().unwrap_or_default().chars().take(MOST_CHARACTERS)).into();
            }
        }
        receipt
    }
}

fn tell(line: &Value) -> Result<(), Failure> {
    // Node.js would end a line at these.
    let line = line.to_string().replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029");
    output::bytes(format!("{line}\n").as_bytes())
}

pub(super) fn tell_failure(failure: &Failure) -> Result<(), Failure> {
    let (kind, message) = match failure {
        Failure::Invalid(_, report) => {
            ("invalid", Vec::from_iter(report.errors.iter().map(ToString::to_string)).join("\n"))
        }
        Failure::Usage(reason) => ("invalid", (*reason).to_owned()),
        Failure::TimedOut => ("timeout", "no answer came before the timeout".to_owned()),
        Failure::Other(reason) => ("other", reason.clone()),
        Failure::Interrupted | Failure::Empty(_) | Failure::InvalidAndReported | Failure::NotApproved => {
            ("other", "askpanel was stopped before an answer came".to_owned())
        }
    };
    // A program that has left needs no word.
    let _ = tell(&json!({ "failed": kind, "message": message }));
    Ok(())
}
