use askpanel_core::internal::{Edit, Entry, Input};
use askpanel_core::kinds::{SelectOption, SelectSpec};
use inquire::InquireError;
use inquire::error::InquireResult;

use super::line::Line;
use super::menu;
use super::prompt::{ESC, Prompt};
use crate::terminal::checklist::Checklist;
use crate::terminal::screen;

pub fn prompt<'a>(spec: &'a SelectSpec, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    let row = |option: &SelectOption| menu::row(&option.label, option.description.as_deref());
    let (rows, picks) = (spec.options.iter().map(row).collect(), earlier.input.picks());
    let list = match spec.multiple {
        true => List::Many(Checklist::new(rows, picks)),
        false => List::One { rows, cursor: picks.first().copied().unwrap_or(0) },
    };
    Box::new(Options { spec, list, typed_row: Line::new(&earlier.free_text).masked_if(spec.secret) })
}

struct Options<'a> {
    spec: &'a SelectSpec,
    list: List,
    typed_row: Line,
}

enum List {
    One { rows: Vec<String>, cursor: usize },
    Many(Checklist),
}

impl List {
    fn pick(&mut self) -> InquireResult<Vec<usize>> {
        match self {
            Self::One { rows, cursor } => Ok(vec![menu::choose("Choose", rows.clone(), *cursor)?]),
            Self::Many(list) => list.ask("Choose", &format!("↑↓ move, Space ticks, Enter goes on. {ESC}")),
        }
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
