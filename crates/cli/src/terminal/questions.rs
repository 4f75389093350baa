//! The order of the questions, and the ways out of one.

use std::sync::Arc;

use askpanel_core::internal::{DecimalMark, Edit, Entry, Form, Mark, Outcome};
use askpanel_core::{Answer, Ask, AskSet, Tier};
use inquire::error::InquireResult;
use inquire::{Confirm, InquireError, Select, Text};

use super::prompts::{Prompt, prompt_for};
use super::resume;
use super::screen::{self, plain_line};
use crate::kept::KeptDraft;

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

pub(super) fn ask_all(set: &Arc<AskSet>, kept: &KeptDraft) -> InquireResult<Vec<Answer>> {
    let mut form = Form::new(set.clone(), DecimalMark::Point);
    screen::title(set);
    resume::offer(&mut form, kept)?;
    let save = |form: &Form| resume::save(form, kept);
    for (index, ask) in set.asks().iter().enumerate() {
        let resumed = entry(&form, ask);
        if resumed.is_settled() {
            continue;
        }
        let mut prompt = prompt_for(ask, &resumed);
        let extra_exit = (index > 0).then_some(Exit::ChangeEarlier);
        while let Some(mut exit) = ask_until_settled(&mut form, index, prompt.as_mut(), extra_exit, &save)? {
            if exit == Exit::ChangeEarlier {
                exit = change_earlier(set, &mut form, index)?.unwrap_or(exit);
                save(&form);
            }
            if exit == Exit::DeclineAll && is_sure_to_decline()? {
                return Ok(form.decline_all(None, Tier::Tui));
            }
        }
    }
    // Every ask is settled by now, or is optional and was left empty.
    form.submit(Tier::Tui).map_err(|_| InquireError::Custom("an ask was left open".into()))
}

/// It is one key from the top of its menu, and a prompt may hold ticks or text that the form has not seen.
fn is_sure_to_decline() -> InquireResult<bool> {
    let question = Confirm::new("Decline, and send none of your answers?").with_help_message("y or n");
    Ok(question.prompt_skippable()? == Some(true))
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
    screen::question(ask, index, set.asks().len());
    prompt.introduce();
    loop {
        match prompt.ask() {
            Ok(edits) => {
                for edit in edits {
                    form.edit(&ask.id, edit);
                }
                if prompt.has_more() {
                    save(form);
                    continue;
                }
            }
            Err(InquireError::OperationCanceled) => match escape_menu(&set, ask.required, extra_exit)? {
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

fn escape_menu(set: &AskSet, is_required: bool, extra_exit: Option<Exit>) -> InquireResult<EscapeChoice> {
    let capabilities = set.capabilities();
    let mut choices = vec![
        (EscapeChoice::Back, "Back to the question"),
        (EscapeChoice::Mark(Mark::Skip), "Skip"),
        (EscapeChoice::Mark(Mark::Later), "Later"),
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
        EscapeChoice::Note => capabilities.notes,
        EscapeChoice::Back | EscapeChoice::Leave(Exit::DeclineAll) => true,
        EscapeChoice::Leave(exit) => extra_exit == Some(*exit),
    });
    let menu = Select::new("What now?", choices.iter().map(|(_, label)| label).collect()).without_filtering();
    let chosen = menu.with_help_message(MENU_HELP).raw_prompt_skippable()?;
    Ok(chosen.map_or(EscapeChoice::Back, |chosen| choices[chosen.index].0))
}
