//! Choosing from a list, which several types do.

use askpanel_core::kinds::SelectOption;
use askpanel_markdown::naming_images;
use inquire::Select;
use inquire::error::InquireResult;

use super::prompt::ESC;
use crate::display::checklist::Checklist;
use crate::display::filter;
use crate::display::screen::plain_line;

/// Shows a menu, and returns the position of the chosen row.
pub fn choose(name: &str, labels: Vec<String>, cursor: usize) -> InquireResult<usize> {
    let help = format!("↑↓ move, type to filter, Enter chooses. {ESC}");
    // The highest score comes first.
    let in_order =
        |query: &str, _: &String, row: &str, at: usize| filter::matches(row, query).then_some(-(at as i64));
    let menu = Select::new(name, labels).with_starting_cursor(cursor).with_scorer(&in_order);
    Ok(menu.with_help_message(&help).raw_prompt()?.index)
}

pub fn row(label: &str, description: Option<&str>) -> String {
    let description = description.map(|text| format!(" — {text}")).unwrap_or_default();
    plain_line(&naming_images(&format!("{label}{description}")))
}

/// Options, of which one or several are picked.
pub enum List {
    One { rows: Vec<String>, cursor: usize },
    Many(Checklist),
}

impl List {
    pub fn new(options: &[SelectOption], is_multiple: bool, picks: &[usize]) -> Self {
        let rows = options.iter().map(|option| row(&option.label, option.description.as_deref())).collect();
        match is_multiple {
            true => Self::Many(Checklist::new(rows, picks)),
            false => Self::One { rows, cursor: picks.first().copied().unwrap_or(0) },
        }
    }

    pub fn pick(&mut self) -> InquireResult<Vec<usize>> {
        match self {
            Self::One { rows, cursor } => Ok(vec![choose("Choose", rows.clone(), *cursor)?]),
            Self::Many(list) => list.ask("Choose", &format!("↑↓ move, Space ticks, Enter goes on. {ESC}")),
        }
    }
}
