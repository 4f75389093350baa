//! Asking in the terminal. Prompts go to stderr, and keys come from the terminal even when stdin is a pipe.

mod checklist;
mod filter;
mod prompts;
mod questions;
mod resume;
mod screen;

use std::io::{IsTerminal, stderr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use askpanel_core::{Answer, AskSet};
use inquire::InquireError;
use questions::ask_all;
use tokio::sync::oneshot;

use crate::failure::Failure;
use crate::interrupt;
use crate::rounds::KeptEntries;

#[tokio::main]
pub async fn ask(
    set: Arc<AskSet>,
    kept: KeptEntries,
    timeout: Option<Duration>,
) -> Result<Vec<Answer>, Failure> {
    if !stderr().is_terminal() {
        return Err(Failure::Other("--tier tui needs a terminal on stderr; use --tier url".to_owned()));
    }
    let answers = async {
        let (sender, receiver) = oneshot::channel();
        thread::spawn(move || sender.send(ask_all(&set, &kept)));
        receiver.await
    };
    let failure = tokio::select! {
        biased;
        failure = interrupt::wait_for_signal_or_timeout(timeout) => failure,
        answers = answers => match answers {
            Ok(Ok(answers)) => return Ok(answers),
            Ok(Err(InquireError::OperationInterrupted)) => Failure::Interrupted,
            Ok(Err(error)) => Failure::Other(format!("could not use the terminal: {error}")),
            Err(error) => Failure::Other(error.to_string()),
        },
    };
    // A prompt that is still up will never get to tidy.
    screen::restore();
    Err(failure)
}
