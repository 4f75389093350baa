use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::kinds::SelectSpec;
use inquire::InquireError;
use inquire::error::InquireResult;

use super::line::Line;
use super::menu::List;
use super::prompt::Prompt;
use crate::display::screen;

pub fn prompt<'a>(spec: &'a SelectSpec, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    let list = List::new(&spec.options, spec.multiple, earlier.input.picks());
    Box::new(Options { spec, list, typed_row: Line::new(&earlier.free_text).masked_if(spec.secret) })
}

struct Options<'a> {
    spec: &'a SelectSpec,
    list: List,
    typed_row: Line,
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
            let picks = self.list.pick()?;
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
