//! Dates and date-times as requests and answers write them: RFC 3339, or a shorter form of it.

use std::cmp::Ordering;
use std::fmt;

use chrono::{DateTime, Datelike, FixedOffset, NaiveDate, NaiveTime, Timelike};

/// A day, with or without a time of day and an offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    date: NaiveDate,
    time: Option<NaiveTime>,
    has_seconds: bool,
    offset: Option<FixedOffset>,
}

impl Moment {
    /// Reads `YYYY-MM-DD`, and after a `T` or a space, `HH:MM[:SS[.fraction]][Z|±HH:MM]`.
    pub fn parse(text: &str) -> Option<Self> {
        // chrono reads the whole form, so what was left out is filled in.
        let has_time = text.len() > "YYYY-MM-DD".len();
        let (start, end) =
            if has_time { text.split_at_checked("YYYY-MM-DDTHH:MM".len())? } else { (text, "") };
        let (has_seconds, has_offset) = (end.starts_with(':'), end.contains(['Z', 'z', '+', '-']));
        let unless = |is_given, filler| if is_given { "" } else { filler };
        let whole =
            [start, unless(has_time, "T00:00"), unless(has_seconds, ":00"), end, unless(has_offset, "Z")];
        // It would take a fraction after the seconds that were filled in.
        let read = DateTime::parse_from_rfc3339(&whole.concat()).ok().filter(|_| !end.starts_with('.'))?;
        Some(Self {
            date: read.date_naive(),
            time: has_time.then(|| read.time()),
            has_seconds,
            offset: has_offset.then(|| *read.offset()),
        })
    }

    /// The day alone, as it was written.
    pub fn day(self) -> Self {
        Self { date: self.date, time: None, has_seconds: false, offset: None }
    }

    /// Whether there is a time of day.
    pub fn has_time(&self) -> bool {
        self.time.is_some()
    }

    /// Whether it is one instant everywhere, and not a reading of the person's own clock.
    pub fn has_offset(&self) -> bool {
        self.offset.is_some()
    }

    pub(crate) fn year(&self) -> i32 {
        self.date.year()
    }

    pub(crate) fn is_rfc3339(&self) -> bool {
        self.has_seconds && self.has_offset()
    }

    /// Compares as closely as both allow: as instants, else by wall clock, else by day.
    pub(crate) fn compare(&self, other: &Self) -> Ordering {
        match (self.instant(), other.instant()) {
            (Some(ours), Some(theirs)) => ours.cmp(&theirs),
            _ if self.has_time() && other.has_time() => (self.date, self.time).cmp(&(other.date, other.time)),
            _ => self.date.cmp(&other.date),
        }
    }

    /// The same instant in UTC, in each precision that loses nothing. None if it is no instant.
    pub fn in_utc(&self) -> Vec<String> {
        let Some(utc) = self.instant().map(|instant| instant.naive_utc()) else { return Vec::new() };
        let minutes = format!("{}T{:02}:{:02}", utc.date(), utc.hour(), utc.minute());
        let nanos = format!("{minutes}:{:02}.{:09}", utc.second(), utc.nanosecond());
        // The seconds, then each length of a fraction, and last the minutes alone.
        let lengths = [19].into_iter().chain(21..=29).chain([16]);
        let forms = lengths.filter_map(|length| Some(format!("{}Z", nanos.get(..length)?)));
        forms.filter(|form| Self::parse(form).is_some_and(|read| read.instant() == self.instant())).collect()
    }

    fn instant(&self) -> Option<DateTime<FixedOffset>> {
        self.date.and_time(self.time?).and_local_timezone(self.offset?).single()
    }
}

/// To the second, in a form that JavaScript's `Date` reads too, which knows no leap second.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date)?;
        if let Some(time) = self.time {
            write!(f, "T{:02}:{:02}:{:02}", time.hour(), time.minute(), time.second())?;
        }
        self.offset.map_or(Ok(()), |offset| write!(f, "{offset}"))
    }
}

/// Whether a text is a `YYYY-MM-DD`.
pub(crate) fn is_day(text: &str) -> bool {
    Moment::parse(text).is_some_and(|moment| !moment.has_time())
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
            "2027-01-31T09:30.5",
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
