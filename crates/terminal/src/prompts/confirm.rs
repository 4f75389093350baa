use askpanel_core::form::{Edit, Input};
use inquire::Confirm;
use inquire::error::InquireResult;

use super::prompt::{ESC, Prompt};

pub fn prompt() -> Box<dyn Prompt> {
    Box::new(YesOrNo)
}

struct YesOrNo;

impl Prompt for YesOrNo {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        Ok(vec![Edit::Set(Input::Flag(yes_or_no("Yes or no?")?))])
    }
}

/// Asks for yes or no. There is no default, so that a stray Enter answers nothing.
pub fn yes_or_no(question: &str) -> InquireResult<bool> {
    Confirm::new(question).with_help_message(&format!("y or n. {ESC}")).prompt()
}
