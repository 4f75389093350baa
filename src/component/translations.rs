//! The languages of the Leptos component. JavaScript loads the same files, each when it is needed.

use askpanel_core::json::parse;
use askpanel_core::strings::Strings;
use askpanel_ui::{Language, primary_language};

macro_rules! translations {
    ($($code:literal),+) => {
        &[$(($code, include_str!(concat!("../../www/locales/", $code, ".json")))),+]
    };
}

const TRANSLATIONS: &[(&str, &str)] = translations!("ar", "de", "es", "fr", "ja", "ko", "pt", "zh");

/// The language that was asked for, else the browser's.
pub(crate) fn language(
    asked: Option<String>,
    browser: Option<String>,
    overrides: &[(&str, &str)],
) -> Language {
    // Overrides in a language that we lack are that language's translation.
    let is_own_translation = asked.is_some() && !overrides.is_empty();
    let tag = asked.or(browser);
    let code = tag.as_deref().map(primary_language).unwrap_or_default();
    let translation = TRANSLATIONS.iter().find(|(known, _)| *known == code);
    let texts = translation.and_then(|(_, json)| parse(json).ok()).unwrap_or_default();
    let strings = Strings::new(&texts, &overrides.iter().copied().collect());
    let lang = tag.clone().filter(|_| translation.is_some() || is_own_translation);
    Language { strings, lang, conventions: tag, time_zone: None }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use askpanel_core::strings::Text;

    use super::*;

    fn arguments(text: &str) -> BTreeSet<String> {
        let names = text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap().to_owned());
        names.filter(|name| !name.contains('|')).collect()
    }

    #[test]
    fn each_has_every_text_with_the_same_arguments() {
        let english: BTreeMap<_, _> =
            Strings::english().map(|(name, text)| (name, arguments(text))).collect();
        for (code, json) in TRANSLATIONS {
            let texts: BTreeMap<String, String> = serde_json::from_str(json).unwrap();
            let texts: BTreeMap<_, _> =
                texts.into_iter().map(|(name, text)| (name, arguments(&text))).collect();
            assert_eq!(texts, english, "{code}");
        }
    }

    #[test]
    fn one_of_a_thing_is_singular() {
        let say = |tag: &str, text: Text, count: usize| {
            let message = text.with("count", count).with("min", count);
            language(Some(tag.into()), None, &[]).strings.format(&message)
        };
        assert_eq!(say("en", Text::TextTooShort, 1), "Use at least 1 character. This has 1.");
        assert_eq!(say("en", Text::TextTooShort, 11), "Use at least 11 characters. This has 11.");
        assert_eq!([say("de", Text::Files, 1), say("de", Text::Files, 2)], ["1 Datei", "2 Dateien"]);
    }

    #[test]
    fn an_override_beats_the_translation_which_beats_english() {
        let say = |tag: &str, text: Text| {
            language(Some(tag.into()), None, &[("skip", "Pass")]).strings.format(&text.into())
        };
        assert_eq!(
            [say("de-AT", Text::Skip), say("de-AT", Text::Yes), say("nl", Text::Yes)],
            ["Pass", "Ja", "Yes"]
        );
    }
}
