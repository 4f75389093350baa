//! Offering back what was entered before an earlier run was stopped.

use askpanel_core::internal::{AskId, Form, Mark, Outcome, draft};
use inquire::Confirm;
use inquire::error::InquireResult;

use super::screen;
use crate::rounds::KeptEntries;

/// Enters the kept draft into a new form, if the person wants it.
pub(super) fn offer(form: &mut Form, kept: &KeptEntries) -> InquireResult<()> {
    if draft::follow(form, &kept.read()).is_empty() {
        return Ok(());
    }
    screen::line("You did not finish these questions last time. You had:");
    for (ask, entry) in form.shown_entries().filter(|(_, entry)| !entry.is_untouched()) {
        let entered = match entry.outcome {
            Outcome::Answered(_) if entry.has_typed_row(ask) => {
                format!("{} {}", ask.kind.describe(&entry.input), entry.free_text)
            }
            Outcome::Answered(_) => ask.kind.describe(&entry.input),
            Outcome::Marked(Mark::Skip) => "skipped".to_owned(),
            Outcome::Marked(Mark::Later) => "left for later".to_owned(),
            Outcome::Marked(Mark::Remove) => "left out".to_owned(),
            Outcome::Open | Outcome::Invalid(_) => "begun".to_owned(),
        };
        screen::line(&format!("  {} {}", screen::plain_line(&ask.prompt), screen::plain_line(&entered)));
    }
    let is_whole = form.shown_entries().all(|(_, entry)| entry.is_settled());
    let question = if is_whole { "Send these answers?" } else { "Keep these answers, and go on?" };
    loop {
        match Confirm::new(question).with_help_message("y, or n to start over").prompt_skippable()? {
            Some(true) => return Ok(()),
            Some(false) => break,
            None => {}
        }
    }
    draft::discard(form);
    save(form, kept);
    Ok(())
}

pub(super) fn save(form: &Form, kept: &KeptEntries) {
    let all: Vec<AskId> = form.entries().map(|(ask, _)| ask.id.as_str().into()).collect();
    if let Err(error) = kept.save(&draft::entries(form, &all)) {
        screen::fault(&format!(
            "The draft cannot be kept ({error}), so stopping now would lose your answers."
        ));
    }
}
