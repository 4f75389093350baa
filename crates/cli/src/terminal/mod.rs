//! Asking in the terminal. Prompts go to stderr, and keys come from the terminal even when stdin is a pipe.

mod prompts;
mod screen;

use std::io::{IsTerminal, stderr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use askpanel_core::internal::{DecimalMark, Edit, Form, Mark, Outcome};
use askpanel_core::{Answer, AskSet, Tier};
use inquire::error::InquireResult;
use inquire::{InquireError, Select, Text};
use prompts::Prompts;
use tokio::sync::oneshot;

use crate::failure::Failure;
use crate::patience;

/// What Esc offers.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Back,
    Skip,
    Later,
    Note,
    DeclineAll,
}

#[tokio::main]
pub async fn ask(set: Arc<AskSet>, timeout: Option<Duration>) -> Result<Vec<Answer>, Failure> {
    if !stderr().is_terminal() {
        return Err(Failure::Other("--tier tui needs a terminal on stderr; use --tier url".to_owned()));
    }
    let answers = async {
        let (sender, receiver) = oneshot::channel();
        thread::spawn(move || sender.send(interview(set)));
        receiver.await
    };
    let failure = tokio::select! {
        biased;
        failure = patience::runs_out(timeout) => failure,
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

fn interview(set: Arc<AskSet>) -> InquireResult<Vec<Answer>> {
    let mut form = Form::new(set.clone(), DecimalMark::Point);
    screen::title(&set);
    for (index, ask) in set.asks().iter().enumerate() {
        screen::question(ask, index, set.asks().len());
        let mut prompts = Prompts::default();
        loop {
            match prompts.ask(ask) {
                Ok(input) => {
                    let row = input.picks().iter().copied().find(|at| ask.kind.is_typed_row(*at));
                    form.edit(index, Edit::Set(input));
                    if let Some(row) = row {
                        // Esc, like a blank line, goes back to the options.
                        let text = match prompts.text(ask) {
                            Err(InquireError::OperationCanceled) => continue,
                            text => text?,
                        };
                        if text.trim().is_empty() {
                            continue;
                        }
                        form.edit(index, Edit::Type(row, text));
                    }
                }
                Err(InquireError::OperationCanceled) => match way_out(ask.required, set.is_dialog())? {
                    Way::Back => continue,
                    Way::Skip => form.edit(index, Edit::Toggle(Mark::Skip)),
                    Way::Later => form.edit(index, Edit::Toggle(Mark::Later)),
                    Way::Note => {
                        let note = Text::new("Note")
                            .with_initial_value(&form.entries()[index].note)
                            .prompt_skippable()?;
                        note.into_iter().for_each(|note| form.edit(index, Edit::Note(note)));
                        continue;
                    }
                    Way::DeclineAll => return Ok(form.decline_all(None, Tier::Tui)),
                },
                Err(error) => return Err(error),
            }
            match &form.entries()[index].outcome {
                Outcome::Invalid(fault) => screen::fault(&fault.to_string()),
                Outcome::Open if ask.required => screen::fault("Answer this, or press Esc for other ways."),
                _ => break,
            }
        }
    }
    // Every ask is settled by now, or is optional and was left empty.
    form.submit(Tier::Tui).map_err(|_| InquireError::Custom("an ask was left open".into()))
}

fn way_out(is_required: bool, is_dialog: bool) -> InquireResult<Way> {
    let mut ways = vec![
        (Way::Back, "Back to the question"),
        (Way::Skip, "Skip"),
        (Way::Later, "Later"),
        (Way::Note, "Add note"),
        (Way::DeclineAll, "Decline all"),
    ];
    ways.retain(|(way, _)| match way {
        Way::Skip => !(is_dialog && is_required),
        Way::Later => !is_dialog && !is_required,
        Way::Note => !is_dialog,
        Way::Back | Way::DeclineAll => true,
    });
    let menu = Select::new("What now?", ways.iter().map(|(_, label)| label).collect()).without_filtering();
    match menu.with_help_message("↑↓ move, Enter chooses").raw_prompt() {
        Err(InquireError::OperationCanceled) => Ok(Way::Back),
        chosen => Ok(ways[chosen?.index].0),
    }
}
