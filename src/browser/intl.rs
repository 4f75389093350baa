//! What the browser knows of the person's conventions.

use js_sys::{Array, Date, Intl, JSON, Object, Reflect};
use wasm_bindgen::JsValue;

pub(crate) fn has_decimal_comma() -> bool {
    let format = Intl::NumberFormat::new(&Array::new(), &Object::new()).format();
    apply(&format, &1.5.into()).contains(',')
}

pub(crate) fn format_date(iso: &str, with_time: bool) -> String {
    // `Date` reads a bare day as midnight in UTC.
    let options = if with_time {
        r#"{"dateStyle":"medium","timeStyle":"short"}"#
    } else {
        r#"{"dateStyle":"medium","timeZone":"UTC"}"#
    };
    let options = JSON::parse(options).unwrap_or_default().into();
    apply(&Intl::DateTimeFormat::new(&Array::new(), &options).format(), &Date::new(&iso.into()))
}

pub(crate) fn time_zone() -> Option<String> {
    let options = Intl::DateTimeFormat::new(&Array::new(), &Object::new()).resolved_options();
    Reflect::get(&options, &"timeZone".into()).ok()?.as_string()
}

fn apply(format: &js_sys::Function, value: &JsValue) -> String {
    format.call1(&JsValue::NULL, value).ok().and_then(|text| text.as_string()).unwrap_or_default()
}
