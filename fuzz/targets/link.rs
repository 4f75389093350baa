//! Links, and the envelopes that pages embed.
#![no_main]

use askpanel_dialects::{Envelope, read_link, write_link};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(report) = read_link(text).and(Envelope::read(text)) {
        assert!(!report.is_ok());
    }
    assert_eq!(read_link(&write_link(text)).unwrap().unwrap().request, text);
});
