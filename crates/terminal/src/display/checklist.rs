//! A list of check boxes. inquire has one, but it forgets its ticks on Esc.

use std::collections::BTreeSet;
use std::io::{self, Write, stderr};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::Stylize;
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use inquire::InquireError;
use inquire::error::InquireResult;
use unicode_width::UnicodeWidthStr;

use super::filter;

const PAGE: usize = 7;

/// A checklist keeps its ticks, its cursor and its filter when it is shown again.
pub struct Checklist {
    rows: Vec<String>,
    ticked: BTreeSet<usize>,
    filter: String,
    /// The rows that match the filter.
    shown: Vec<usize>,
    /// A position in `shown`.
    cursor: usize,
}

impl Checklist {
    pub(crate) fn new(rows: Vec<String>, ticked: &[usize]) -> Self {
        let (shown, ticked) = ((0..rows.len()).collect(), ticked.iter().copied().collect());
        Self { rows, ticked, filter: String::new(), shown, cursor: 0 }
    }

    /// Shows the list, and returns the ticked positions in order. Esc and Ctrl+C are errors, as in inquire's prompts.
    pub(crate) fn ask(&mut self, name: &str, help: &str) -> InquireResult<Vec<usize>> {
        terminal::enable_raw_mode()?;
        let outcome = self.take_keys(name, help);
        terminal::disable_raw_mode()?;
        crossterm::execute!(stderr(), cursor::Show)?;
        outcome?;
        let labels: Vec<&str> = self.ticked.iter().map(|at| self.rows[*at].as_str()).collect();
        writeln!(stderr(), "{} {name} {}", ">".green(), labels.join(", ").cyan())?;
        Ok(self.ticked.iter().copied().collect())
    }

    fn take_keys(&mut self, name: &str, help: &str) -> InquireResult<()> {
        loop {
            let height = self.draw(name, help)?;
            let event = event::read()?;
            queue!(stderr(), cursor::MoveToPreviousLine(height), Clear(ClearType::FromCursorDown))?;
            let Some(KeyEvent { code, modifiers, .. }) = Event::as_key_press_event(&event) else { continue };
            match (code, modifiers.contains(KeyModifiers::CONTROL)) {
                (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => return Ok(()),
                (KeyCode::Esc, _) => return Err(InquireError::OperationCanceled),
                (KeyCode::Char('c'), true) => return Err(InquireError::OperationInterrupted),
                (_, true) => {}
                (key, false) => self.press(key),
            }
        }
    }

    fn press(&mut self, key: KeyCode) {
        let last = self.shown.len().saturating_sub(1);
        match key {
            KeyCode::Up => self.cursor = self.cursor.checked_sub(1).unwrap_or(last),
            KeyCode::Down => self.cursor = (self.cursor + 1) % (last + 1),
            KeyCode::PageUp => self.cursor = self.cursor.saturating_sub(PAGE),
            KeyCode::PageDown => self.cursor = last.min(self.cursor + PAGE),
            KeyCode::Home => self.cursor = 0,
            KeyCode::End => self.cursor = last,
            KeyCode::Right => self.ticked.extend(&self.shown),
            KeyCode::Left => self.ticked.clear(),
            KeyCode::Char(' ') => {
                self.ticked = &self.ticked ^ &self.shown.get(self.cursor).copied().into_iter().collect()
            }
            KeyCode::Char(c) => self.refilter(|filter| filter.push(c)),
            KeyCode::Backspace => self.refilter(|filter| _ = filter.pop()),
            _ => {}
        }
    }

    fn refilter(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.filter);
        self.shown =
            (0..self.rows.len()).filter(|at| filter::matches(&self.rows[*at], &self.filter)).collect();
        self.cursor = 0;
    }

    /// Draws the list, and returns how many lines of the terminal it took.
    fn draw(&self, name: &str, help: &str) -> io::Result<u16> {
        let first = self.cursor.saturating_sub(PAGE / 2).min(self.shown.len().saturating_sub(PAGE));
        let mut lines = vec![format!("? {name} {}", self.filter).stylize()];
        for (place, at) in self.shown.iter().enumerate().skip(first).take(PAGE) {
            let has_more =
                (place == first && first > 0) || (place == first + PAGE - 1 && place + 1 < self.shown.len());
            let margin = if has_more { '…' } else { ' ' };
            let row = format!("[{}] {}", if self.ticked.contains(at) { 'x' } else { ' ' }, self.rows[*at]);
            lines.push(if place == self.cursor {
                format!("> {row}").cyan()
            } else {
                format!("{margin} {row}").stylize()
            });
        }
        lines.push(format!("[{help}]").cyan());
        let columns = usize::from(terminal::size()?.0.max(1));
        let text: String = lines.iter().map(|line| format!("{line}\r\n")).collect();
        write!(stderr(), "{}{text}", cursor::Hide)?;
        let height: usize = lines.iter().map(|line| line.content().width().div_ceil(columns)).sum();
        Ok(height.try_into().unwrap_or(u16::MAX))
    }
}
