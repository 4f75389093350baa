//! The questions that askpanel's plugin passes on from opencode.

use askpanel_dialects::{Dialect, Request};
use askpanel_system::Failure;
use serde_json::{Value, json};

use super::session::Session;

/// opencode cannot reject a question with a message. So a refusal that has a note is sent as the first answer.
pub(super) fn answer(event: Value, session: &Session) -> Result<Value, Failure> {
    let (request, answers) = session.ask(Request::from_field(event, Dialect::Opencode))?;
    Ok(match request.reply(&answers) {
        Value::String(refusal) if answers.iter().any(|answer| answer.note().is_some()) => {
            let mut lists = vec![json!([]); request.set.asks().len()];
            lists[0] = json!([refusal]);
            json!({ "answers": lists })
        }
        reply => reply,
    })
}
