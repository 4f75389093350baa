//! Tool calls. One that is approved untouched goes back as it came.
#![no_main]

use askpanel_core::form::{Edit, Form, Input};
use askpanel_core::json::parse;
use askpanel_core::kinds::Kind;
use askpanel_core::values::DecimalMark;
use askpanel_dialects::{Dialect, Request};
use askpanel_fuzz::{exercise, finish};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(request) = Request::from_bytes(text.as_bytes(), Some(Dialect::ToolCall)) else { return };
    parse(&request.reply_json(&exercise(&request))).unwrap();

    let mut form = Form::new(request.set.clone(), DecimalMark::Point);
    for ask in request.set.asks() {
        if matches!(ask.kind, Kind::Confirm(_)) && !ask.is_tool_argument() {
            form.edit(&ask.id, Edit::Set(Input::Flag(true)));
        }
    }
    let reply = parse(&request.reply_json(&finish(&request, form))).unwrap();
    if let Some(input) = parse(text).ok().and_then(|call| call.get("input").cloned())
        && input.is_object()
        && reply["approved"] == true
    {
        assert_eq!(reply["input"], input);
    }
});
