//! The order of the questions, and the ways out of one.

use std::sync::Arc;

use askpanel_core::form::{Edit, Entry, Form, Input, Mark, Outcome};
use askpanel_core::values::DecimalMark;
use askpanel_core::{Answer, Ask, AskSet, Tier};
use inquire::error::InquireResult;
use inquire::{Confirm, InquireError, Select, Text};

use super::resume::{self, DraftStore};
use crate::display::screen::{self, plain_line};
use crate::prompts::{Prompt, prompt_for};

const MENU_HELP: &str = "↑↓ move, Enter chooses";

/// What Esc offers.
#[derive(Clone, Copy, PartialEq)]
enum EscapeChoice {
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

pub(crate) fn ask_all(set: &Arc<AskSet>, drafts: &dyn DraftStore) -> InquireResult<Vec<Answer>> {
    let mut form = Form::new(set.clone(), DecimalMark::Point);
    screen::title(set);
    resume::offer(&mut form, drafts)?;
    let save = |form: &Form| resume::save(form, drafts);
    let mut is_done: Vec<bool> = form.entries().map(|(_, entry)| entry.is_settled()).collect();
    // Changing an earlier answer may open a branch before the current question.
    'questions: while let Some(index) = (0..is_done.len()).find(|at| !is_done[*at] && !form.is_hidden(*at)) {
        let ask = &set.asks()[index];
        let mut prompt = prompt_for(ask, &entry(&form, ask));
        let extra_exit = (index > 0).then_some(Exit::ChangeEarlier);
        while let Some(mut exit) = ask_until_settled(&mut form, index, prompt.as_mut(), extra_exit, &save)? {
            if exit == Exit::ChangeEarlier {
                exit = change_earlier(set, &mut form, index)?.unwrap_or(exit);
                save(&form);
            }
            if exit == Exit::DeclineAll && is_sure_to_decline()? {
                return Ok(form.decline_all(None, Tier::Tui));
            }
            if form.is_hidden(index) {
                continue 'questions;
            }
        }
        is_done[index] = true;
    }
    // Every ask that is shown is settled by now, or is optional and was left empty.
    form.submit(Tier::Tui).map_err(|_| InquireError::Custom("an ask was left open".into()))
}

/// Asks before declining, because that choice is easy to hit by accident and discards everything that was typed.
fn is_sure_to_decline() -> InquireResult<bool> {
    let question = Confirm::new("Decline, and send none of your answers?").with_help_message("y or n");
    Ok(question.prompt_skippable()? == Some(true))
}

/// Asks one of the questions before `current` again. Its answer stands until a new one is complete.
fn change_earlier(set: &AskSet, form: &mut Form, current: usize) -> InquireResult<Option<Exit>> {
    let earlier: Vec<usize> = (0..current).filter(|at| !form.is_hidden(*at)).collect();
    let label = |(number, at): (usize, &usize)| format!("{number}. {}", plain_line(&set.asks()[*at].prompt));
    let menu = Select::new("Which one?", (1..).zip(&earlier).map(label).collect())
        .with_starting_cursor(earlier.len() - 1);
    let Some(index) =
        menu.with_help_message(MENU_HELP).raw_prompt_skippable()?.map(|chosen| earlier[chosen.index])
    else {
        return Ok(None);
    };
    let ask = &set.asks()[index];
    let mut changed = form.clone();
    let mut prompt = prompt_for(ask, &entry(form, ask));
    let exit = ask_until_settled(&mut changed, index, prompt.as_mut(), Some(Exit::KeepEarlier), &|_| ())?;
    match exit {
        None => *form = changed,
        Some(_) => _ = form.edit(&ask.id, Edit::Note(entry(&changed, ask).note)),
    }
    Ok(exit)
}

/// Asks until the question is settled, or is left. `extra_exit` is offered beside the usual ways out.
fn ask_until_settled(
    form: &mut Form,
    index: usize,
    prompt: &mut dyn Prompt,
    extra_exit: Option<Exit>,
    save: &dyn Fn(&Form),
) -> InquireResult<Option<Exit>> {
    let set = form.set().clone();
    let ask = &set.asks()[index];
    let shown_before = |end: usize| (0..end).filter(|at| !form.is_hidden(*at)).count();
    screen::question(ask, shown_before(index) + 1, shown_before(set.asks().len()));
    prompt.introduce();
    entry(form, ask).fault().iter().for_each(|fault| screen::fault(&fault.to_string()));
    'asking: loop {
        match prompt.ask() {
            Ok(edits) => {
                for edit in edits {
                    if matches!(&edit, Edit::Set(Input::Files(files)) if !form.has_room_for(&ask.id, files)) {
                        screen::fault(
                            "With these, the answers would be over the limit of 20 files and 10 MiB.",
                        );
                        continue 'asking;
                    }
                    form.edit(&ask.id, edit);
                }
                if prompt.has_more() {
                    save(form);
                    continue;
                }
            }
            Err(InquireError::OperationCanceled) => match escape_menu(&set, ask, extra_exit)? {
                EscapeChoice::Back => continue,
                EscapeChoice::Mark(mark) if entry(form, ask).mark == Some(mark) => {}
                EscapeChoice::Mark(mark) => _ = form.edit(&ask.id, Edit::Toggle(mark)),
                EscapeChoice::Note => {
                    let earlier = entry(form, ask).note;
                    if let Some(note) = Text::new("Note").with_initial_value(&earlier).prompt_skippable()? {
                        form.edit(&ask.id, Edit::Note(note));
                        save(form);
                    }
                    continue;
                }
                EscapeChoice::Leave(exit) => return Ok(Some(exit)),
            },
            Err(error) => return Err(error),
        }
        save(form);
        match entry(form, ask).outcome {
            Outcome::Invalid(fault) => screen::fault(&fault.to_string()),
            Outcome::Open if ask.required => screen::fault("Answer this, or press Esc for other ways."),
            _ => return Ok(None),
        }
    }
}

fn entry(form: &Form, ask: &Ask) -> Entry {
    form.entry(&ask.id).cloned().unwrap_or_default()
}

fn escape_menu(set: &AskSet, ask: &Ask, extra_exit: Option<Exit>) -> InquireResult<EscapeChoice> {
    let (capabilities, is_required) = (set.capabilities(), ask.required);
    let mut choices = vec![
        (EscapeChoice::Back, "Back to the question"),
        (EscapeChoice::Mark(Mark::Skip), if ask.is_tool_argument() { "Leave it unchanged" } else { "Skip" }),
        (EscapeChoice::Mark(Mark::Later), "Later"),
        (EscapeChoice::Mark(Mark::Remove), "Leave it out of the call"),
        (EscapeChoice::Note, "Add note"),
        (EscapeChoice::Leave(Exit::ChangeEarlier), "Change an earlier answer"),
        (EscapeChoice::Leave(Exit::KeepEarlier), "Keep the earlier answer"),
        (
            EscapeChoice::Leave(Exit::DeclineAll),
            if set.asks().len() == 1 { "Decline" } else { "Decline all" },
        ),
    ];
    choices.retain(|(choice, _)| match choice {
        EscapeChoice::Mark(Mark::Skip) => capabilities.skipping_required || !is_required,
        EscapeChoice::Mark(Mark::Later) => capabilities.deferring && !is_required,
        EscapeChoice::Mark(Mark::Remove) => ask.is_removable(),
        EscapeChoice::Note => capabilities.notes,
        EscapeChoice::Back | EscapeChoice::Leave(Exit::DeclineAll) => true,
        EscapeChoice::Leave(exit) => extra_exit == Some(*exit),
    });
    let menu = Select::new("What now?", choices.iter().map(|(_, label)| label).collect()).without_filtering();
    let chosen = menu.with_help_message(MENU_HELP).raw_prompt_skippable()?;
    Ok(chosen.map_or(EscapeChoice::Back, |chosen| choices[chosen.index].0))
}
