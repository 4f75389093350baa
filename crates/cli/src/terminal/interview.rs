//! The order of the questions, and the ways out of one.

use std::sync::Arc;

use askpanel_core::internal::{DecimalMark, Edit, Form, Mark, Outcome};
use askpanel_core::{Answer, Ask, AskSet, Tier};
use inquire::error::InquireResult;
use inquire::{InquireError, Select, Text};

use super::prompts::Prompts;
use super::screen::{self, plain_line};

const MENU_HELP: &str = "↑↓ move, Enter chooses";

/// What Esc offers.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Back,
    Mark(Mark),
    Note,
    Leave(Exit),
}

/// How a question is left without being settled.
#[derive(Clone, Copy, PartialEq)]
enum Exit {
    ChangeEarlier,
    KeepEarlier,
    DeclineAll,
}

pub(super) fn interview(set: &Arc<AskSet>) -> InquireResult<Vec<Answer>> {
    let mut form = Form::new(set.clone(), DecimalMark::Point);
    screen::title(set);
    for index in 0..set.asks().len() {
        let mut prompts = Prompts::default();
        let detour = (index > 0).then_some(Exit::ChangeEarlier);
        while let Some(mut exit) = settle(set, &mut form, index, &mut prompts, detour)? {
            if exit == Exit::ChangeEarlier {
                exit = change_earlier(set, &mut form, index)?.unwrap_or(exit);
            }
            if exit == Exit::DeclineAll {
                return Ok(form.decline_all(None, Tier::Tui));
            }
        }
    }
    // Every ask is settled by now, or is optional and was left empty.
    form.submit(Tier::Tui).map_err(|_| InquireError::Custom("an ask was left open".into()))
}

/// Asks one of the questions before `current` again. Its answer stands until a new one is complete.
fn change_earlier(set: &AskSet, form: &mut Form, current: usize) -> InquireResult<Option<Exit>> {
    let label = |(at, ask): (usize, &Ask)| format!("{}. {}", at + 1, plain_line(&ask.prompt));
    let labels = set.asks()[..current].iter().enumerate().map(label).collect();
    let menu = Select::new("Which one?", labels).with_starting_cursor(current - 1);
    let Some(index) = menu.with_help_message(MENU_HELP).raw_prompt_skippable()?.map(|chosen| chosen.index)
    else {
        return Ok(None);
    };
    let mut changed = form.clone();
    let mut prompts = Prompts::starting_from(&set.asks()[index], &form.entries()[index]);
    let exit = settle(set, &mut changed, index, &mut prompts, Some(Exit::KeepEarlier))?;
    match exit {
        None => *form = changed,
        Some(_) => form.edit(index, Edit::Note(changed.entries()[index].note.clone())),
    }
    Ok(exit)
}

/// Asks until the question is settled, or is left. `detour` is offered beside the usual ways out.
fn settle(
    set: &AskSet,
    form: &mut Form,
    index: usize,
    prompts: &mut Prompts,
    detour: Option<Exit>,
) -> InquireResult<Option<Exit>> {
    let ask = &set.asks()[index];
    screen::question(ask, index, set.asks().len());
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
            Err(InquireError::OperationCanceled) => match way_out(ask.required, set.is_dialog(), detour)? {
                Way::Back => continue,
                Way::Mark(mark) if form.entries()[index].mark == Some(mark) => {}
                Way::Mark(mark) => form.edit(index, Edit::Toggle(mark)),
                Way::Note => {
                    let note = Text::new("Note")
                        .with_initial_value(&form.entries()[index].note)
                        .prompt_skippable()?;
                    note.into_iter().for_each(|note| form.edit(index, Edit::Note(note)));
                    continue;
                }
                Way::Leave(exit) => return Ok(Some(exit)),
            },
            Err(error) => return Err(error),
        }
        match &form.entries()[index].outcome {
            Outcome::Invalid(fault) => screen::fault(&fault.to_string()),
            Outcome::Open if ask.required => screen::fault("Answer this, or press Esc for other ways."),
            _ => return Ok(None),
        }
    }
}

fn way_out(is_required: bool, is_dialog: bool, detour: Option<Exit>) -> InquireResult<Way> {
    let mut ways = vec![
        (Way::Back, "Back to the question"),
        (Way::Mark(Mark::Skip), "Skip"),
        (Way::Mark(Mark::Later), "Later"),
        (Way::Note, "Add note"),
        (Way::Leave(Exit::ChangeEarlier), "Change an earlier answer"),
        (Way::Leave(Exit::KeepEarlier), "Keep the earlier answer"),
        (Way::Leave(Exit::DeclineAll), "Decline all"),
    ];
    ways.retain(|(way, _)| match way {
        Way::Mark(Mark::Skip) => !(is_dialog && is_required),
        Way::Mark(Mark::Later) => !is_dialog && !is_required,
        Way::Note => !is_dialog,
        Way::Back | Way::Leave(Exit::DeclineAll) => true,
        Way::Leave(exit) => detour == Some(*exit),
    });
    let menu = Select::new("What now?", ways.iter().map(|(_, label)| label).collect()).without_filtering();
    let chosen = menu.with_help_message(MENU_HELP).raw_prompt_skippable()?;
    Ok(chosen.map_or(Way::Back, |chosen| ways[chosen.index].0))
}
