//! Requests in every dialect, and their repair.
#![no_main]

use askpanel_dialects::{Dialect, Request, validate_strictly};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let named = Dialect::from_word(Dialect::NAMES[bytes.len() % Dialect::NAMES.len()]);
    let read = [None, named].map(|dialect| Request::from_bytes(bytes, dialect));
    for request in &read {
        match request {
            Ok(request) => drop(askpanel_fuzz::exercise(request)),
            Err(report) => assert!(!report.is_ok()),
        }
    }
    if let Ok(set) = validate_strictly(bytes) {
        assert_eq!(read[0].as_ref().unwrap().set.as_value(), set.as_value());
    }
});
