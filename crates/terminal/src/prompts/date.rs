use askpanel_core::form::{Edit, Entry, Input};
use askpanel_core::kinds::DateSpec;
use askpanel_core::values::Moment;
use inquire::error::InquireResult;
use jiff::ZonedDateTime;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

use super::line::Line;
use super::prompt::Prompt;

pub fn prompt(spec: &DateSpec, earlier: &Entry) -> Box<dyn Prompt> {
    Box::new(TypedDate { has_time: spec.time, line: Line::new(earlier.input.text()) })
}

struct TypedDate {
    has_time: bool,
    line: Line,
}

impl Prompt for TypedDate {
    fn ask(&mut self) -> InquireResult<Vec<Edit>> {
        let input = if self.has_time {
            with_offset(self.line.read("Date and time", "YYYY-MM-DD HH:MM. ")?.trim())
        } else {
            Input::Text(self.line.read("Date", "YYYY-MM-DD. ")?.trim().to_owned())
        };
        Ok(vec![Edit::Set(input)])
    }
}

/// Completes a typed date and time with seconds and an offset. Without an offset of its own, it gets this machine's.
fn with_offset(typed: &str) -> Input {
    let Some(moment) = Moment::parse(typed).filter(Moment::has_time) else {
        return Input::Text(typed.to_owned());
    };
    let text = moment.to_string();
    if moment.has_offset() {
        return Input::Text(text);
    }
    match text.parse().ok().and_then(first_instant) {
        Some(instant) => Input::Text(instant.strftime("%FT%T%:z").to_string()),
        None => Input::Unreadable(text),
    }
}

/// Returns the first instant at which the local clock shows a time. It is `None` in an hour that the clock skips.
fn first_instant(reading: DateTime) -> Option<ZonedDateTime> {
    TimeZone::system().to_zoned_datetime(reading).ok().filter(|instant| instant.datetime() == reading)
}
