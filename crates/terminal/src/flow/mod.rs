//! One run through the questions, until they are answered or the run is stopped.

mod questions;
mod resume;

use std::io::{IsTerminal, stderr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use askpanel_core::{Answer, AskSet};
use askpanel_system::{Failure, signals};
use inquire::InquireError;
use tokio::sync::oneshot;

use self::questions::ask_all;
pub use self::resume::DraftStore;
use crate::display::screen;

/// Asks every question, and returns the answers. It blocks, and must not be called from async code.
///
/// It fails if stderr is not a terminal, on Ctrl+C, and after `timeout`.
#[tokio::main]
pub async fn ask(
    set: Arc<AskSet>,
    drafts: impl DraftStore + Send + 'static,
    timeout: Option<Duration>,
) -> Result<Vec<Answer>, Failure> {
    if !stderr().is_terminal() {
        return Err(Failure::Other("--tier tui needs a terminal on stderr; use --tier url".to_owned()));
    }
    let answers = async {
        let (sender, receiver) = oneshot::channel();
        thread::spawn(move || sender.send(ask_all(&set, &drafts)));
        receiver.await
    };
    let failure = tokio::select! {
        biased;
        failure = signals::wait_for_signal_or_timeout(timeout) => failure,
        answers = answers => match answers {
            Ok(Ok(answers)) => return Ok(answers),
            Ok(Err(InquireError::OperationInterrupted)) => Failure::Interrupted,
            Ok(Err(error)) => Failure::Other(format!("could not use the terminal: {error}")),
            Err(error) => Failure::Other(error.to_string()),
        },
    };
    // The prompt's thread is still blocked, and will never restore the terminal itself.
    screen::restore();
    Err(failure)
}
