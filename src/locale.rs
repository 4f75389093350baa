//! The person's language and conventions.

use std::sync::OnceLock;

use askpanel_core::internal::{DecimalMark, Message, Moment, Strings};
use leptos::prelude::*;

use crate::browser::intl;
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

#[derive(Clone, Copy)]
pub(crate) struct Locale {
    language: StoredValue<(Language, OnceLock<DecimalMark>)>,
    revision: RwSignal<usize>,
}

impl Locale {
    pub(crate) fn new(language: Language) -> Self {
        Self { language: StoredValue::new((language, OnceLock::new())), revision: RwSignal::new(0) }
    }

    pub(crate) fn change(self, language: Language) {
        if self.read(|current| *current != language) {
            self.language.set_value((language, OnceLock::new()));
            *self.revision.write() += 1;
        }
    }

    /// Counts the changes. This alone is reactive.
    pub(crate) fn revision(self) -> usize {
        self.revision.get()
    }

    fn read<T: Default>(self, read: impl FnOnce(&Language) -> T) -> T {
        self.language.try_with_value(|(language, _)| read(language)).unwrap_or_default()
    }

    /// The `lang` and `dir` of the panel.
    pub(crate) fn script(self) -> (String, &'static str) {
        let lang = self.read(|language| language.lang.clone()).unwrap_or_else(|| "en".to_owned());
        let dir = if RIGHT_TO_LEFT.contains(&primary_language(&lang).as_str()) { "rtl" } else { "ltr" };
        (lang, dir)
    }

    pub(crate) fn zone(self) -> Zone {
        Zone::new(self.read(|language| language.time_zone.clone()).as_deref())
    }

    pub(crate) fn say(self, message: impl Into<Message>) -> String {
        self.format(&message.into())
    }

    fn format(self, message: &Message) -> String {
        self.read(|language| language.strings.format(message))
    }

    pub(crate) fn decimal_mark(self) -> DecimalMark {
        let of = |language: &Language| match intl::has_decimal_comma(language.conventions.as_deref()) {
            true => DecimalMark::Comma,
            false => DecimalMark::Point,
        };
        self.language
            .try_with_value(|(language, mark)| *mark.get_or_init(|| of(language)))
            .unwrap_or_default()
    }

    /// A number with its unit: "20%", but "20 GB".
    pub(crate) fn quantity(self, number: f64, unit: Option<&str>) -> String {
        let unit = unit.unwrap_or_default();
        let gap = if unit.starts_with(|c: char| !"%°×".contains(c)) { " " } else { "" };
        format!("{}{gap}{unit}", self.decimal_mark().write(number))
    }

    pub(crate) fn date(self, moment: Moment) -> String {
        let reading = if moment.has_time() { self.zone().wall_clock(moment) } else { moment.to_string() };
        self.read(|language| intl::format_date(&reading, language.conventions.as_deref()))
    }
}

/// "pt" of "pt-BR".
pub(crate) fn primary_language(tag: &str) -> String {
    tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase()
}
