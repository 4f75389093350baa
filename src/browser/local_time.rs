//! Between a `datetime-local` field and a date-time with the person's offset.

use js_sys::Date;

/// What the person's clock shows at that moment, as `YYYY-MM-DDTHH:MM`.
pub(crate) fn wall_clock(moment: &str) -> String {
    let date = Date::new(&moment.into());
    let (year, month, day) = (date.get_full_year(), date.get_month() + 1, date.get_date());
    format!("{year:04}-{month:02}-{day:02}T{:02}:{:02}", date.get_hours(), date.get_minutes())
}

/// Adds seconds and the offset. `None` for a time that the clocks skip in spring.
pub(crate) fn with_offset(local: &str) -> Option<String> {
    let local = local.get(..16).filter(|local| wall_clock(local) == *local)?;
    let minutes_west = Date::new(&local.into()).get_timezone_offset() as i32;
    let sign = if minutes_west > 0 { '-' } else { '+' };
    Some(format!("{local}:00{sign}{:02}:{:02}", minutes_west.abs() / 60, minutes_west.abs() % 60))
}
