//! The person's language and conventions.

use std::sync::OnceLock;

use askpanel_core::strings::{Message, Strings};
use askpanel_core::values::{DecimalMark, Moment};
use leptos::prelude::*;

use crate::browser::intl;
use crate::browser::prerender::in_browser;
use crate::browser::zone::Zone;

const RIGHT_TO_LEFT: [&str; 4] = ["ar", "fa", "he", "ur"];

/// The words of a panel, and how it writes numbers and dates.
#[derive(Clone, Default, PartialEq)]
pub struct Language {
    /// The table of texts.
    pub strings: Strings,
    /// The language that they are in. English if `None`.
    pub lang: Option<String>,
    /// The locale for numbers and dates. The browser's if `None` or malformed.
    pub conventions: Option<String>,
    /// An IANA time zone. The browser's if `None` or unknown.
    pub time_zone: Option<String>,
}

impl Language {
    fn is_right_to_left(&self) -> bool {
        self.lang.as_ref().is_some_and(|tag| RIGHT_TO_LEFT.contains(&primary_language(tag).as_str()))
    }
}

/// The current [`Language`], given by context.
///
/// Only [`Locale::revision`] is reactive. A panel is rebuilt when that changes, which spares each of its
/// texts an effect.
#[derive(Clone, Copy)]
pub struct Locale {
    language: StoredValue<Language>,
    /// Kept, as asking the browser is slow.
    decimal_mark: StoredValue<OnceLock<DecimalMark>>,
    revision: RwSignal<usize>,
}

/// The [`Locale`] in context.
pub fn use_locale() -> Locale {
    expect_context()
}

impl Locale {
    /// A locale that lives as long as the current owner.
    pub fn new(language: Language) -> Self {
        Self {
            language: StoredValue::new(language),
            decimal_mark: StoredValue::default(),
            revision: RwSignal::new(0),
        }
    }

    /// Switches to another language. What was entered stays.
    pub fn change(self, language: Language) {
        if self.with_language(|current| *current != language) {
            self.replace(language);
        }
    }

    /// Has every text worded again, even in the same language.
    pub fn replace(self, language: Language) {
        self.language.set_value(language);
        self.decimal_mark.set_value(OnceLock::new());
        *self.revision.write() += 1;
    }

    /// Changes whenever the texts must be worded again.
    pub fn revision(self) -> Signal<usize> {
        self.revision.into()
    }

    /// A late event may find the panel gone, and then gets a default.
    fn with_language<T: Default>(self, read: impl FnOnce(&Language) -> T) -> T {
        self.language.try_read_value().map(|language| read(&language)).unwrap_or_default()
    }

    /// A text of the table, in the person's language.
    pub fn say(self, message: impl Into<Message>) -> String {
        self.format(message.into())
    }

    fn format(self, mut message: Message) -> String {
        self.with_language(|language| {
            if language.is_right_to_left() {
                message.isolate_arguments();
            }
            language.strings.format(&message)
        })
    }

    /// The tag of the language that the texts are in.
    pub fn lang(self) -> String {
        self.with_language(|language| language.lang.clone()).unwrap_or_else(|| "en".to_owned())
    }

    /// Whether that language is written from right to left.
    pub fn is_right_to_left(self) -> bool {
        self.with_language(Language::is_right_to_left)
    }

    /// `None` while the browser cannot be asked.
    pub fn zone(self) -> Option<Zone> {
        in_browser(|| self.with_language(|language| Some(Zone::new(language.time_zone.as_deref()))))?
    }

    /// What the person writes before a fraction.
    pub fn decimal_mark(self) -> DecimalMark {
        let ask = || match self
            .with_language(|language| intl::has_decimal_comma(language.conventions.as_deref()))
        {
            Some(true) => DecimalMark::Comma,
            Some(false) | None => DecimalMark::Point,
        };
        self.decimal_mark.try_read_value().map(|kept| *kept.get_or_init(ask)).unwrap_or_default()
    }

    /// A number with its unit: "20%", but "20 GB".
    pub fn quantity(self, number: f64, unit: Option<&str>) -> String {
        let unit = unit.unwrap_or_default();
        let gap = if unit.starts_with(|c: char| !"%°×".contains(c)) { " " } else { "" };
        format!("{}{gap}{unit}", self.decimal_mark().write(number))
    }

    /// A date as the person reads it, in their time zone.
    pub fn date(self, moment: Moment) -> String {
        let zone = moment.has_time().then(|| self.zone()).flatten();
        let reading = zone.map_or_else(|| moment.to_string(), |zone| zone.wall_clock(moment));
        in_browser(|| {
            self.with_language(|language| intl::format_date(&reading, language.conventions.as_deref()))
        })
        .unwrap_or(reading)
    }
}

/// "pt" of "pt-BR".
pub fn primary_language(tag: &str) -> String {
    tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase()
}
