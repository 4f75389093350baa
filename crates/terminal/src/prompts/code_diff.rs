use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::kinds::CodeDiffSpec;
use inquire::error::InquireResult;

use super::confirm::yes_or_no;
use super::prompt::Prompt;
use crate::display::screen;

pub fn prompt<'a>(spec: &'a CodeDiffSpec, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    let mut verdicts: Vec<_> = (0..spec.hunks().count()).map(|hunk| earlier.input.verdict(hunk)).collect();
    if !verdicts.contains(&None) {
        verdicts.fill(None);
    }
    Box::new(HunkByHunk { spec, verdicts })
}

struct HunkByHunk<'a> {
    spec: &'a CodeDiffSpec,
    verdicts: Vec<Option<bool>>,
}

impl Prompt for HunkByHunk<'_> {
    /// Asks about the next hunk.
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        let undecided = self.spec.hunks_with_files().enumerate().find(|(at, _)| self.verdicts[*at].is_none());
        if let Some((at, (file, hunk))) = undecided {
            screen::hunk(file, hunk);
            let question = format!("Accept change {} of {}?", at + 1, self.verdicts.len());
            self.verdicts[at] = Some(yes_or_no(&question)?);
        }
        Ok(vec![Edit::Set(Input::Verdicts(self.verdicts.clone()))])
    }

    fn has_more(&self) -> bool {
        self.verdicts.contains(&None)
    }
}
