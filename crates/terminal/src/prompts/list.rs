use askpanel_core::Ask;
use askpanel_core::form::{Edit, Entry, Input, Outcome, Row};
use askpanel_core::kinds::ListSpec;
use askpanel_core::values::DecimalMark;
use inquire::error::InquireResult;

use super::prompt::Prompt;
use super::{menu, prompt_for};
use crate::display::screen::{self, plain_line};

pub fn prompt<'a>(ask: &'a Ask, spec: &'a ListSpec, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    let mut list = RowByRow {
        ask,
        spec,
        input: earlier.input.clone(),
        filling: None,
        field: None,
        removed: Vec::new(),
        is_done: false,
    };
    list.filling = list.rows().iter().position(Row::is_blank).map(|row| (row, 0));
    Box::new(list)
}

/// Asks one field at a time, and between two rows what to do next.
struct RowByRow<'a> {
    ask: &'a Ask,
    spec: &'a ListSpec,
    input: Input,
    /// The places of the row and of the field that are being asked.
    filling: Option<(usize, usize)>,
    /// The prompt of that field, which keeps what was typed after Esc or a fault.
    field: Option<Box<dyn Prompt + 'a>>,
    removed: Vec<(usize, Row)>,
    is_done: bool,
}

#[derive(Clone, Copy)]
enum Step {
    Done,
    Add,
    Change,
    Remove,
    Move,
    Undo,
}

impl RowByRow<'_> {
    fn rows(&self) -> Vec<Row> {
        self.spec.rows(&self.input, DecimalMark::Point)
    }

    fn apply(&mut self, edit: Edit) {
        self.input =
            self.ask.edited(&self.input, edit, DecimalMark::Point).unwrap_or_else(|| self.input.clone());
    }

    fn ask_field(&mut self, place: usize, position: usize) -> InquireResult<()> {
        let (row, items) = (self.rows().swap_remove(place), self.spec.items.asks());
        let Some(position) = (position..items.len()).find(|at| !row.form().is_hidden(*at)) else {
            (self.filling, self.is_done) = (None, self.spec.is_group());
            return Ok(());
        };
        let item = &items[position];
        let prompt = self.field.get_or_insert_with(|| {
            screen::field(item, (!self.spec.is_group()).then_some(place + 1));
            prompt_for(item, &row.entry_at(position).cloned().unwrap_or_default())
        });
        let (edits, has_more) = (prompt.ask()?, prompt.has_more());
        edits.into_iter().for_each(|edit| self.apply(Edit::InRow(row.key, position, edit.into())));
        let row = self.rows().swap_remove(place);
        match row.entry_at(position).map(|entry| &entry.outcome) {
            _ if has_more => {}
            Some(Outcome::Invalid(fault)) => screen::fault(&fault.to_string()),
            // That is how a person says that there is nothing to add after all.
            Some(Outcome::Open) if item.required && row.is_blank() => {
                (self.filling, self.field, self.is_done) = (None, None, self.spec.is_group())
            }
            Some(Outcome::Open) if item.required => screen::fault("This needs an answer."),
            _ => (self.filling, self.field) = (Some((place, position + 1)), None),
        }
        Ok(())
    }

    fn ask_next_step(&mut self) -> InquireResult<()> {
        let rows = self.rows();
        let describe = |(number, row): (usize, &Row)| {
            plain_line(&format!("{number}. {}", self.ask.kind.describe(&Input::List(vec![row.clone()]))))
        };
        let labels = Vec::from_iter((1..).zip(&rows).map(describe));
        let can_vary = !self.spec.is_group();
        let mut steps = vec![
            (
                Step::Done,
                if rows.is_empty() {
                    "Done, with no rows".to_owned()
                } else if can_vary {
                    format!("Done, with {} in all", rows.len())
                } else {
                    "Done".to_owned()
                },
                true,
            ),
            (Step::Add, "Add a row".to_owned(), rows.len() < self.spec.max),
            (Step::Change, if can_vary { "Change a row" } else { "Change it" }.to_owned(), !rows.is_empty()),
            (Step::Remove, "Remove a row".to_owned(), can_vary && !rows.is_empty()),
            (Step::Move, "Move a row".to_owned(), rows.len() > 1),
            (Step::Undo, "Undo the last removal".to_owned(), !self.removed.is_empty()),
        ];
        steps.retain(|(.., is_offered)| *is_offered);
        // A stray Enter must not say that there are no rows.
        let chosen = menu::choose(
            "What now?",
            steps.iter().map(|(_, label, _)| label.clone()).collect(),
            rows.is_empty().into(),
        )?;
        let which =
            |question| if labels.len() == 1 { Ok(0) } else { menu::choose(question, labels.clone(), 0) };
        match steps[chosen].0 {
            Step::Done => (self.input, self.is_done) = (Input::List(rows), true),
            Step::Add => {
                self.apply(Edit::AddRow);
                self.filling = Some((rows.len(), 0));
            }
            Step::Change => self.filling = Some((which("Which one?")?, 0)),
            Step::Remove => {
                let place = which("Which one?")?;
                self.removed.push((place, rows[place].clone()));
                self.apply(Edit::RemoveRow(place));
            }
            Step::Move => self.apply(Edit::Move(which("Which one?")?, which("To the place of which?")?)),
            Step::Undo => self
                .removed
                .pop()
                .into_iter()
                .for_each(|(place, row)| self.apply(Edit::RestoreRow(place, row))),
        }
        Ok(())
    }
}

impl Prompt for RowByRow<'_> {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        self.is_done = false;
        match self.filling {
            Some((place, position)) => self.ask_field(place, position)?,
            None => self.ask_next_step()?,
        }
        Ok(vec![Edit::Set(self.input.clone())])
    }

    fn has_more(&self) -> bool {
        !self.is_done
    }
}
