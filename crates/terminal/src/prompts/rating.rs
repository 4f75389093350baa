use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::kinds::RatingSpec;
use inquire::error::InquireResult;

use super::prompt::Prompt;
use super::{line, menu};

pub fn prompt(spec: &RatingSpec, earlier: &Entry) -> Box<dyn Prompt> {
    if spec.is_typed() {
        return line::prompt(earlier);
    }
    let cursor = if let Input::Number(rating) = earlier.input { (rating - 1.0) as usize } else { 0 };
    Box::new(Scale { max: spec.max, cursor })
}

struct Scale {
    max: u64,
    cursor: usize,
}

impl Prompt for Scale {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        let rows = (1..=self.max).map(|rating| rating.to_string()).collect();
        let chosen = menu::choose("Rating", rows, self.cursor)?;
        Ok(vec![Edit::Set(Input::Number(chosen as f64 + 1.0))])
    }
}
