//! Between what a clock reads in a time zone, and a date-time with an offset.

use askpanel_core::values::Moment;
use js_sys::Intl::DateTimeFormat;
use js_sys::{Date, Reflect};
use send_wrapper::SendWrapper;
use serde_json::Value;

use super::intl::{apply, date_format};

const MINUTE_MS: f64 = 60_000.0;
const DAY_MS: f64 = 24.0 * 60.0 * MINUTE_MS;
const READING: usize = "YYYY-MM-DDTHH:MM".len();

/// A time zone. A chat host's may differ from the browser's, so `Date`'s own will not do.
#[derive(Clone)]
pub struct Zone(Option<SendWrapper<DateTimeFormat>>);

impl Zone {
    /// The named zone, or else the browser's.
    pub fn new(name: Option<&str>) -> Self {
        let format =
            |more: &str| date_format(Some("en"), &format!(r#"{{"timeZoneName":"longOffset"{more}}}"#));
        Self(
            name.and_then(|name| format(&format!(r#","timeZone":{}"#, Value::from(name))))
                .or_else(|| format(""))
                .map(SendWrapper::new),
        )
    }

    /// Its IANA name, such as `Europe/Berlin`.
    pub fn name(&self) -> String {
        let name = self
            .0
            .as_ref()
            .and_then(|format| Reflect::get(&format.resolved_options(), &"timeZone".into()).ok());
        name.and_then(|name| name.as_string()).unwrap_or_else(|| "UTC".to_owned())
    }

    /// What the zone's clocks read at that moment, as `YYYY-MM-DDTHH:MM`.
    pub fn wall_clock(&self, moment: Moment) -> String {
        let mut text = moment.to_string();
        if moment.has_offset() {
            let instant = Date::parse(&text);
            let shifted = Date::new(&(instant + f64::from(self.offset_at(instant)) * MINUTE_MS).into());
            text = shifted.to_iso_string().into();
        }
        text.chars().take(READING).collect()
    }

    /// Adds seconds and the offset. `None` for a time that the clocks skip; the earlier of two they repeat.
    pub fn with_offset(&self, reading: &str) -> Option<String> {
        let reading = reading.get(..READING)?;
        let as_utc = Some(Date::parse(&format!("{reading}Z"))).filter(|time| time.is_finite())?;
        let nearby = [-DAY_MS, DAY_MS].map(|shift| self.offset_at(as_utc + shift));
        let offset = nearby
            .into_iter()
            .find(|&offset| self.offset_at(as_utc - f64::from(offset) * MINUTE_MS) == offset)?;
        let sign = if offset < 0 { '-' } else { '+' };
        Some(format!("{reading}:00{sign}{:02}:{:02}", offset.abs() / 60, offset.abs() % 60))
    }

    /// Minutes east of UTC, read from a text that ends like "GMT-03:30", or in a bare "GMT".
    fn offset_at(&self, instant: f64) -> i32 {
        let read = |format: &DateTimeFormat| {
            let text = apply(&format.format(), &instant.into());
            let (sign, rest) = text.split_once("GMT")?.1.split_at_checked(1)?;
            let minutes = rest.get(..2)?.parse::<i32>().ok()? * 60 + rest.get(3..5)?.parse::<i32>().ok()?;
            Some(if sign == "-" { -minutes } else { minutes })
        };
        self.0.as_deref().and_then(read).unwrap_or(0)
    }
}
