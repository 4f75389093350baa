use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::kinds::TextSpec;
use inquire::error::InquireResult;

use super::confirm::yes_or_no;
use super::line::Line;
use super::prompt::Prompt;

pub fn prompt(spec: &TextSpec, earlier: &Entry) -> Box<dyn Prompt> {
    let text = earlier.input.text();
    if spec.has_lines() {
        let to_correct = text.lines().rev().map(str::to_owned).collect();
        return Box::new(Paragraphs {
            to_correct,
            proposed: spec.initial.clone().filter(|initial| initial == text && !text.is_empty()),
            ..Paragraphs::default()
        });
    }
    Box::new(Line::new(text).masked_if(spec.secret))
}

#[derive(Default)]
struct Paragraphs {
    lines: Vec<String>,
    /// The line that was left with Esc.
    unfinished: Option<Line>,
    /// The earlier lines that are still to be offered for editing, last line first.
    to_correct: Vec<String>,
    /// The agent's proposed text, until the person chooses not to keep it.
    proposed: Option<String>,
}

impl Prompt for Paragraphs {
    /// The text ends at a line with only a dot. If an empty line ended it, pasted paragraphs would spill into
    /// the next questions.
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        if let Some(proposed) = self.proposed.clone() {
            let keeps = yes_or_no("Keep this text?")?;
            self.proposed = None;
            if keeps {
                return Ok(vec![Edit::Set(Input::Text(proposed))]);
            }
        }
        loop {
            let next = || Line::new(&self.to_correct.pop().unwrap_or_default());
            let name = format!("Line {}", self.lines.len() + 1);
            let line = self
                .unfinished
                .get_or_insert_with(next)
                .read(&name, "A line with just a . ends the text. ")?;
            self.unfinished = None;
            if line.trim() == "." {
                break;
            }
            self.lines.push(line);
        }
        let text = self.lines.join("\n");
        // After a fault, each line comes up again to be corrected.
        self.to_correct = self.lines.drain(..).rev().collect();
        Ok(vec![Edit::Set(Input::Text(text))])
    }
}
