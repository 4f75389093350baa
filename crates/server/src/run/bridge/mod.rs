//! Asks once on behalf of a program, such as the Python package. They talk in lines of JSON, on stdin and stdout.
//!
//! | From | Line | Meaning |
//! | --- | --- | --- |
//! | The program | [`Start`] | What to ask, and how |
//! | The bridge | `{link}` | The person's link, if the program takes it to them |
//! | The bridge | `{reply}` | The reply, as JSON text |
//! | The program | `{status, message?, errors?}` | The receipt, if it promised one. After `again`, another reply follows |
//! | The bridge | `{failed, message}` | There is no reply. `failed` is `invalid`, `timeout` or `other` |
//!
//! The end of stdin withdraws the round. Both sides ship in one package, so these lines have no version.

mod local;
mod program;
mod remote;

use askpanel_system::Failure;
use serde::Deserialize;

use self::program::Program;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Start {
    /// The request's text.
    request: String,
    dialect: Option<String>,
    /// In seconds, for all the attempts together.
    timeout: Option<f64>,
    /// The URL of an `askpanel serve`.
    server: Option<String>,
    api_key: Option<String>,
    takes_link: bool,
    receipt: bool,
}

/// Runs the bridge until its round has ended. A failure goes to the program too, and so needs no other message.
pub fn serve_bridge() -> Result<(), Failure> {
    let asked = Program::connect().and_then(|(program, start)| match &start.server {
        Some(server) => remote::ask(&program, &start, server),
        None => local::ask(&program, &start),
    });
    asked.or_else(|failure| program::tell_failure(&failure))
}
