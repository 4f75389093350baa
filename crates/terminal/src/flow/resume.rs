//! Offering back what was entered before an earlier run was stopped.

use askpanel_core::draft;
use askpanel_core::form::{AskId, Form, Mark, Outcome};
use inquire::Confirm;
use inquire::error::InquireResult;
use serde_json::Value;

use crate::display::screen;

/// Where the entries are saved while the person types, so that a stopped run can be resumed.
pub trait DraftStore {
    /// Returns the saved entries by ask id, or null if there are none.
    fn read(&self) -> Value;

    /// Saves entries by ask id. The error is shown to the person.
    fn save(&self, entries: &Value) -> Result<(), String>;
}

/// Restores the saved draft into a new form, if the person wants that.
pub(crate) fn offer(form: &mut Form, drafts: &dyn DraftStore) -> InquireResult<()> {
    if draft::follow(form, &drafts.read()).is_empty() {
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
    save(form, drafts);
    Ok(())
}

pub(crate) fn save(form: &Form, drafts: &dyn DraftStore) {
    let all: Vec<AskId> = form.entries().map(|(ask, _)| ask.id.as_str().into()).collect();
    if let Err(error) = drafts.save(&draft::entries(form, &all)) {
        screen::fault(&format!(
            "The draft cannot be kept ({error}), so stopping now would lose your answers."
        ));
    }
}
