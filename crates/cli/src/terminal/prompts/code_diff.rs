use askpanel_core::internal::{Edit, Input};
use askpanel_core::kinds::CodeDiffSpec;
use inquire::error::InquireResult;

use super::confirm::yes_or_no;
use super::prompt::Prompt;
use crate::terminal::screen;

pub fn prompt(spec: &CodeDiffSpec) -> Box<dyn Prompt + '_> {
    Box::new(Review { spec, verdicts: Vec::new() })
}

struct Review<'a> {
    spec: &'a CodeDiffSpec,
    /// Of the hunks so far.
    verdicts: Vec<Option<bool>>,
}

impl Prompt for Review<'_> {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        let total = self.spec.hunks().count();
        for (file, hunk) in self.spec.hunks_with_files().skip(self.verdicts.len()) {
            screen::hunk(file, hunk);
            let question = format!("Accept change {} of {total}?", self.verdicts.len() + 1);
            self.verdicts.push(Some(yes_or_no(&question)?));
        }
        Ok(vec![Edit::Set(Input::Verdicts(self.verdicts.clone()))])
    }
}
