//! The browser's number and date formats, and its case tables.

use js_sys::{Date, Function, JSON, JsString};
use wasm_bindgen::prelude::*;

use super::prerender::in_browser;

// js-sys has these constructors too, but lets them throw on a malformed locale or time zone.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = Intl, js_name = NumberFormat)]
    fn number_format(locale: Option<&str>) -> Result<js_sys::Intl::NumberFormat, JsValue>;

    #[wasm_bindgen(catch, js_namespace = Intl, js_name = DateTimeFormat)]
    fn date_time_format(
        locale: Option<&str>,
        options: JsValue,
    ) -> Result<js_sys::Intl::DateTimeFormat, JsValue>;
}

/// `None` while the browser cannot be asked.
pub fn has_decimal_comma(locale: Option<&str>) -> Option<bool> {
    // The first use of `Intl` takes some 20 ms, which the first frame would wait for.
    if matches!(locale, Some("en" | "en-US" | "en-GB")) {
        return Some(false);
    }
    in_browser(|| {
        let format = number_format(locale).or_else(|_| number_format(None));
        format.is_ok_and(|format| apply(&format.format(), &1.5.into()).contains(','))
    })
}

/// In lower case, with each accent as a character of its own.
pub fn decomposed(text: &str) -> String {
    JsString::from(text).normalize("NFKD").to_lower_case().into()
}

/// Words a `YYYY-MM-DD` or a `YYYY-MM-DDTHH:MM` just as it reads, in no time zone.
pub fn format_date(reading: &str, locale: Option<&str>) -> String {
    let (options, instant) = match reading.contains('T') {
        true => (r#"{"dateStyle":"medium","timeZone":"UTC","timeStyle":"short"}"#, format!("{reading}Z")),
        false => (r#"{"dateStyle":"medium","timeZone":"UTC"}"#, reading.to_owned()),
    };
    let format = date_format(locale, options).or_else(|| date_format(None, options));
    format.map(|format| apply(&format.format(), &Date::new(&instant.into()))).unwrap_or_default()
}

pub(super) fn date_format(locale: Option<&str>, options: &str) -> Option<js_sys::Intl::DateTimeFormat> {
    date_time_format(locale, JSON::parse(options).ok()?).ok()
}

pub(super) fn apply(format: &Function, value: &JsValue) -> String {
    format.call1(&JsValue::NULL, value).ok().and_then(|text| text.as_string()).unwrap_or_default()
}
