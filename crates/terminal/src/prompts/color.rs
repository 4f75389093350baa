use askpanel_core::SafeColor;
use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::kinds::ColorSpec;
use inquire::error::InquireResult;

use super::prompt::Prompt;
use super::{line, menu};

pub fn prompt<'a>(spec: &'a ColorSpec, earlier: &Entry) -> Box<dyn Prompt + 'a> {
    if spec.allow_custom {
        return line::prompt(earlier);
    }
    Box::new(Palette { colors: &spec.palette, cursor: earlier.input.picks().first().copied().unwrap_or(0) })
}

struct Palette<'a> {
    colors: &'a [SafeColor],
    cursor: usize,
}

impl Prompt for Palette<'_> {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        let rows = self.colors.iter().map(|color| color.as_str().to_owned()).collect();
        Ok(vec![Edit::Set(Input::Picks(vec![menu::choose("Colour", rows, self.cursor)?]))])
    }
}
