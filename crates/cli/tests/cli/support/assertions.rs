//! Assertions on JSON and on text, and waiting for a condition.

use std::thread::sleep;
use std::time::{Duration, Instant};

use regex_lite::Regex;
use serde_json::Value;

/// How long anything may take before its test fails. It ends a hang, and is no measure of speed.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// Polls until there is a value.
#[track_caller]
pub fn wait_for<T>(what: &str, mut poll: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(value) = poll() {
            return value;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep((start.elapsed() / 8).clamp(Duration::from_millis(1), Duration::from_millis(50)));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    wait_for(what, || is_so().then_some(()));
}

/// Objects may have more fields than `expected`, at any depth. Arrays must have the same length, and 1.0 is 1.
#[track_caller]
pub fn assert_includes(actual: &Value, expected: Value) {
    assert!(includes(actual, &expected), "expected {expected:#}\nwithin {actual:#}");
}

fn includes(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => {
            expected.iter().all(|(key, value)| actual.get(key).is_some_and(|field| includes(field, value)))
        }
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| includes(a, e))
        }
        (Value::Number(actual), Value::Number(expected)) => actual.as_f64() == expected.as_f64(),
        _ => actual == expected,
    }
}

/// A text, or JSON that must be a string.
pub trait Text {
    fn text(&self) -> &str;
}

impl Text for str {
    fn text(&self) -> &str {
        self
    }
}

impl Text for String {
    fn text(&self) -> &str {
        self
    }
}

impl Text for Value {
    #[track_caller]
    fn text(&self) -> &str {
        string(self)
    }
}

#[track_caller]
pub fn assert_contains(text: &(impl Text + ?Sized), part: &str) {
    let text = text.text();
    assert!(text.contains(part), "expected {part:?} in:\n{text:.3000}");
}

#[track_caller]
pub fn assert_lacks(text: &(impl Text + ?Sized), part: &str) {
    let text = text.text();
    assert!(!text.contains(part), "expected no {part:?} in:\n{text:.3000}");
}

#[track_caller]
pub fn assert_matches(text: &(impl Text + ?Sized), pattern: &str) {
    let text = text.text();
    assert!(Regex::new(pattern).unwrap().is_match(text), "expected /{pattern}/ in:\n{text:.3000}");
}

/// The first group of each match.
pub fn captures<'a>(text: &'a str, pattern: &str) -> Vec<&'a str> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found.get(1).unwrap().as_str()).collect()
}

#[track_caller]
pub fn string(value: &Value) -> &str {
    let Value::String(text) = value else { panic!("expected a string, found {value}") };
    text
}

#[track_caller]
pub fn array(value: &Value) -> &[Value] {
    let Value::Array(items) = value else { panic!("expected an array, found {value}") };
    items
}
