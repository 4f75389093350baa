//! Dates and date-times as requests and answers write them.
//!
//! The `time` crate knows the calendar. The fields are split here, because its parser weighs more
//! than this file and we also take times without seconds or an offset.

use std::cmp::Ordering;
use std::fmt;

use time::{Date, Month};

/// A day, with or without a time of day and an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    date: Date,
    clock: Option<Clock>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Clock {
    minute_of_day: i64,
    /// `None` where the seconds were left out.
    nanos_of_minute: Option<i64>,
    /// Minutes east of UTC.
    offset: Option<i64>,
}

const NANOS: i64 = 1_000_000_000;

impl Moment {
    /// Reads `YYYY-MM-DD`, and after a `T` or a space, `HH:MM[:SS[.fraction]][Z|±HH:MM]`.
    pub fn parse(text: &str) -> Option<Self> {
        let mut rest = Fields(text);
        let year = rest.digits(4, 9999)?;
        let month = rest.after("-")?.digits(2, 12)?;
        let day = rest.after("-")?.digits(2, 31)?;
        let date =
            Date::from_calendar_date(year as i32, Month::try_from(month as u8).ok()?, day as u8).ok()?;
        let clock = if rest.0.is_empty() { None } else { Some(rest.after("Tt ")?.clock()?) };
        rest.0.is_empty().then_some(Self { date, clock })
    }

    /// The day alone, as it was written.
    pub fn day(self) -> Self {
        Self { clock: None, ..self }
    }

    /// Whether there is a time of day.
    pub fn has_time(&self) -> bool {
        self.clock.is_some()
    }

    /// Whether it is one instant everywhere, and not a reading of the person's own clock.
    pub fn has_offset(&self) -> bool {
        self.clock.is_some_and(|clock| clock.offset.is_some())
    }

    pub(crate) fn is_rfc3339(&self) -> bool {
        self.clock.is_some_and(|clock| clock.nanos_of_minute.is_some() && clock.offset.is_some())
    }

    /// Compares as closely as both allow: as instants, else by wall clock, else by day.
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        let (Some(ours), Some(theirs)) = (self.clock, other.clock) else {
            return self.date.cmp(&other.date);
        };
        let (our_offset, their_offset) = ours.offset.zip(theirs.offset).unwrap_or_default();
        let key = |date: Date, clock: Clock, offset: i64| {
            let minute = i64::from(date.to_julian_day()) * 24 * 60 + clock.minute_of_day - offset;
            (minute, clock.nanos_of_minute.unwrap_or(0))
        };
        key(self.date, ours, our_offset).cmp(&key(other.date, theirs, their_offset))
    }
}

/// To the second, in a form that JavaScript's `Date` reads too.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (year, month, day) = self.date.to_calendar_date();
        write!(f, "{year:04}-{:02}-{day:02}", month as u8)?;
        let Some(Clock { minute_of_day, nanos_of_minute, offset }) = self.clock else { return Ok(()) };
        let second = nanos_of_minute.unwrap_or(0) / NANOS;
        write!(f, "T{:02}:{:02}:{:02}", minute_of_day / 60, minute_of_day % 60, second.min(59))?;
        let Some(offset) = offset else { return Ok(()) };
        let sign = if offset < 0 { '-' } else { '+' };
        write!(f, "{sign}{:02}:{:02}", offset.abs() / 60, offset.abs() % 60)
    }
}

/// The text that is still to read.
struct Fields<'a>(&'a str);

impl Fields<'_> {
    fn after(&mut self, one_of: &str) -> Option<&mut Self> {
        self.0 = self.0.strip_prefix(|c| one_of.contains(c))?;
        Some(self)
    }

    fn digits(&mut self, count: usize, max: i64) -> Option<i64> {
        let (digits, rest) = self.0.split_at_checked(count)?;
        self.0 = rest;
        let add = |number: i64, c: char| Some(number * 10 + i64::from(c.to_digit(10)?));
        digits.chars().try_fold(0, add).filter(|number| *number <= max)
    }

    fn minutes(&mut self) -> Option<i64> {
        Some(self.digits(2, 23)? * 60 + self.after(":")?.digits(2, 59)?)
    }

    fn nanos(&mut self) -> Option<i64> {
        // 60 is a leap second.
        let whole = self.digits(2, 60)? * NANOS;
        if self.after(".").is_none() {
            return Some(whole);
        }
        let kept = self.0.bytes().take(9).take_while(u8::is_ascii_digit).count();
        let fraction = self.digits(kept.max(1), NANOS)? * 10_i64.pow(9 - kept as u32);
        self.0 = self.0.trim_start_matches(|c: char| c.is_ascii_digit());
        Some(whole + fraction)
    }

    fn clock(&mut self) -> Option<Clock> {
        let minute_of_day = self.minutes()?;
        let nanos_of_minute = if self.after(":").is_some() { Some(self.nanos()?) } else { None };
        let offset = if self.after("Zz").is_some() {
            Some(0)
        } else if self.after("+").is_some() {
            Some(self.minutes()?)
        } else if self.after("-").is_some() {
            Some(-self.minutes()?)
        } else {
            None
        };
        Some(Clock { minute_of_day, nanos_of_minute, offset })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_real_dates_only() {
        for (text, written) in [
            ("2028-02-29", "2028-02-29"),
            ("2027-01-31 09:30", "2027-01-31T09:30:00"),
            ("2027-01-31t09:30:05.1234567891z", "2027-01-31T09:30:05+00:00"),
            ("2027-01-31T23:59:59-03:30", "2027-01-31T23:59:59-03:30"),
        ] {
            assert_eq!(Moment::parse(text).unwrap().to_string(), written);
        }
        for text in [
            "",
            "2027-02-29",
            "2027-13-01",
            "2027-00-10",
            "2027-1-5",
            "31/01/2027",
            "2027-01-31T",
            "2027-01-31T24:00",
            "2027-01-31T09:30:00.",
            "2027-01-31T09:30+0100",
            "2027-01-3é",
            "+027-01-31",
        ] {
            assert_eq!(Moment::parse(text), None, "{text}");
        }
    }

    #[test]
    fn compares_as_closely_as_both_sides_allow() {
        let compare = |a, b| Moment::parse(a).unwrap().compare(&Moment::parse(b).unwrap());
        assert!(compare("2027-01-02T00:30+01:00", "2027-01-01T23:30Z").is_eq());
        assert!(compare("2027-01-02T00:30+01:00", "2027-01-01T23:45").is_gt());
        assert!(compare("2027-01-01T23:59:59-08:00", "2027-01-01").is_eq());
        assert!(compare("2027-01-01T10:00:00.5Z", "2027-01-01T10:00:00.25Z").is_gt());
    }
}
