use askpanel_core::form::{Edit, Entry, Input, RowPicks};
use askpanel_core::kinds::MatrixSpec;
use inquire::error::InquireResult;

use super::menu;
use super::menu::List;
use super::prompt::Prompt;
use crate::display::screen;

pub fn prompt<'a>(spec: &'a MatrixSpec, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    let rows: Vec<RowPicks> =
        (0..spec.rows.len()).map(|row| Some(earlier.input.row(row)?.to_vec())).collect();
    let next = rows.iter().position(Option::is_none).unwrap_or(0);
    Box::new(RowByRow { spec, rows, next, list: None })
}

struct RowByRow<'a> {
    spec: &'a MatrixSpec,
    rows: Vec<RowPicks>,
    next: usize,
    /// The list of the current row, kept in case the person leaves it with Esc.
    list: Option<List>,
}

impl Prompt for RowByRow<'_> {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        if let Some(row) = self.spec.rows.get(self.next) {
            let title = menu::row(&row.label, row.description.as_deref());
            screen::line(&format!("Row {} of {}: {title}", self.next + 1, self.rows.len()));
            let earlier = self.rows[self.next].as_deref().unwrap_or_default();
            let list =
                self.list.get_or_insert_with(|| List::new(&self.spec.options, self.spec.multiple, earlier));
            self.rows[self.next] = Some(list.pick()?);
            (self.next, self.list) = (self.next + 1, None);
        }
        Ok(vec![Edit::Set(Input::Cells(self.rows.clone()))])
    }

    fn has_more(&self) -> bool {
        self.next < self.rows.len()
    }
}
