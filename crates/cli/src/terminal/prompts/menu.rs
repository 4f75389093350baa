//! Choosing from a list, which several types do.

use inquire::Select;
use inquire::error::InquireResult;

use super::prompt::ESC;
use crate::terminal::filter;
use crate::terminal::screen::plain_line;

/// The position of the chosen row.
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
    plain_line(&format!("{label}{description}"))
}
