use askpanel_core::internal::{Edit, Entry, Input};
use askpanel_core::kinds::{SelectOption, SelectSpec};
use inquire::error::InquireResult;
use inquire::{InquireError, MultiSelect};

use super::line::Line;
use super::menu;
use super::prompt::{ESC, Prompt};
use crate::terminal::screen;

pub fn prompt<'a>(spec: &'a SelectSpec, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    let typed_row = Line::new(&earlier.free_text).masked_if(spec.secret);
    Box::new(Options { spec, starting_picks: earlier.input.picks().to_vec(), typed_row })
}

struct Options<'a> {
    spec: &'a SelectSpec,
    /// What is ticked at first, or where the cursor starts.
    starting_picks: Vec<usize>,
    typed_row: Line,
}

impl Options<'_> {
    fn pick(&mut self) -> InquireResult<Vec<usize>> {
        let row = |option: &SelectOption| menu::row(&option.label, option.description.as_deref());
        let rows = self.spec.options.iter().map(row).collect();
        if !self.spec.multiple {
            return Ok(vec![menu::choose(
                "Choose",
                rows,
                self.starting_picks.first().copied().unwrap_or(0),
            )?]);
        }
        let help = format!("↑↓ move, Space ticks, Enter goes on. {ESC}");
        let ticked = MultiSelect::new("Choose", rows)
            .with_default(&self.starting_picks)
            .with_help_message(&help)
            .raw_prompt()?;
        self.starting_picks = ticked.iter().map(|option| option.index).collect();
        self.starting_picks.sort_unstable();
        Ok(self.starting_picks.clone())
    }
}

impl Prompt for Options<'_> {
    fn introduce(&self) {
        for option in &self.spec.options {
            if let Some(preview) = &option.preview {
                screen::preview(&option.label, preview);
            }
        }
    }

    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        loop {
            let picks = self.pick()?;
            let typed_row = picks.iter().copied().find(|at| self.spec.options[*at].free_text);
            let picked = Edit::Set(Input::Picks(picks));
            let Some(row) = typed_row else { return Ok(vec![picked]) };
            match self.typed_row.answer() {
                Ok(text) if !text.trim().is_empty() => return Ok(vec![picked, Edit::Type(row, text)]),
                // Esc, like a blank line, goes back to the options.
                Ok(_) | Err(InquireError::OperationCanceled) => {}
                Err(error) => return Err(error),
            }
        }
    }
}
