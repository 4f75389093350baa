//! Patches. With everything accepted, the reply must be the same review.
#![no_main]

use askpanel_dialects::{Dialect, Request};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(request) = Request::from_bytes(bytes, Some(Dialect::Patch)) else { return };
    let reply = request.reply_bytes(&askpanel_fuzz::exercise(&request)).unwrap();
    assert_eq!(
        Request::from_bytes(&reply, Some(Dialect::Patch)).unwrap().set.as_value(),
        request.set.as_value()
    );
});
