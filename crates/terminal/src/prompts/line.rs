//! One line of text, which is the whole prompt of several types and a part of others.

use std::cell::RefCell;
use std::rc::Rc;

use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::values::DecimalMark;
use inquire::autocompletion::{Autocomplete, Replacement};
use inquire::error::InquireResult;
use inquire::{CustomUserError, Password, PasswordDisplayMode, Text};

use super::prompt::{ESC, Prompt};

pub fn prompt(earlier: &Entry) -> Box<dyn Prompt> {
    Box::new(match &earlier.input {
        Input::Number(number) => Line::new(&DecimalMark::Point.write(*number)),
        typed => Line::new(typed.text()),
    })
}

/// A line of input that remembers what has been typed so far.
#[derive(Clone, Default)]
pub struct Line {
    typed: Rc<RefCell<String>>,
    is_masked: bool,
}

impl Line {
    pub fn new(typed: &str) -> Self {
        Self { typed: Rc::new(RefCell::new(typed.to_owned())), is_masked: false }
    }

    pub fn masked_if(self, is_masked: bool) -> Self {
        Self { is_masked, ..self }
    }

    /// Asks for a one-line answer.
    pub fn answer(&self) -> InquireResult<String> {
        if self.is_masked {
            let prompt =
                Password::new("Answer").without_confirmation().with_display_mode(PasswordDisplayMode::Masked);
            let earlier = self.typed.borrow().clone();
            let keeps = if earlier.is_empty() { "" } else { "Enter alone keeps the earlier one. " };
            let secret = prompt.with_help_message(&format!("{keeps}{ESC}")).prompt()?;
            return Ok(if secret.is_empty() { earlier } else { secret });
        }
        // A paste may have several lines.
        Ok(self.read("Answer", "")?.replace("\r\n", " ").replace(['\r', '\n'], " "))
    }

    /// Shows a prompt labelled `name`, and returns the text exactly as it was typed or pasted.
    pub fn read(&self, name: &str, help: &str) -> InquireResult<String> {
        let (so_far, help) = (self.typed.borrow().clone(), format!("{help}{ESC}"));
        Text::new(name)
            .with_initial_value(&so_far)
            .with_autocomplete(self.clone())
            .with_help_message(&help)
            .prompt()
    }
}

impl Prompt for Line {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        Ok(vec![Edit::Set(Input::Text(self.answer()?))])
    }
}

/// This suggests nothing. inquire calls it on each keystroke, which is the only way to keep the text after Esc.
impl Autocomplete for Line {
    fn get_suggestions(&mut self, input: &str) -> Result<Vec<String>, CustomUserError> {
        self.typed.replace(input.to_owned());
        Ok(Vec::new())
    }

    fn get_completion(&mut self, _: &str, _: Option<String>) -> Result<Replacement, CustomUserError> {
        Ok(None)
    }
}
