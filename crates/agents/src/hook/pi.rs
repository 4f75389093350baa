//! The questions that askpanel's extension passes on from pi.

use askpanel_dialects::{Dialect, Request};
use askpanel_system::Failure;
use serde_json::Value;

use super::session::Session;

pub(super) fn answer(event: Value, session: &Session) -> Result<Value, Failure> {
    match Request::from_field(event, Dialect::Pi) {
        Err(report) => Ok(Dialect::Pi.refusal(&report).unwrap_or_default()),
        request => session.reply_to(request),
    }
}
