use std::str::FromStr;

use askpanel_core::{Answer, AskSet, Report};
use askpanel_dialects::Dialect;
use serde_json::Value;

/// Questions in any dialect: an AskSet, another agent's format, or a unified diff.
///
/// It gives the set to show, and turns the answers into the reply that the caller expects.
///
/// ```
/// use askpanel::{Answer, AskPanel, Request};
/// use leptos::prelude::*;
///
/// fn questions(request: Request) -> impl IntoView {
///     let set = request.set();
///     let send = move |answers: Vec<Answer>| {
///         leptos::logging::log!("{}", request.reply(&answers));
///         async { Ok(()) }
///     };
///     view! { <AskPanel set on_submit=send /> }
/// }
///
/// let patch = "--- a/motd\n+++ b/motd\n@@ -1 +1 @@\n-Hello\n+Welcome\n";
/// let request: Request = patch.parse()?;
/// assert_eq!(request.set().asks()[0].kind.name(), "ask_code_diff");
/// # Ok::<(), askpanel_core::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct Request(askpanel_dialects::Request);

/// The text's shape decides its dialect. Common slips are repaired, and listed in the set's warnings.
impl FromStr for Request {
    type Err = Report;

    fn from_str(text: &str) -> Result<Self, Report> {
        askpanel_dialects::Request::for_panel(text.into(), None).map(Self)
    }
}

impl Request {
    /// Reads a text in a dialect that is named, such as `"claude"`. Some can be told by name alone.
    pub fn in_dialect(text: &str, dialect: &str) -> Result<Self, Report> {
        askpanel_dialects::Request::for_panel(text.into(), Some(Dialect::named(dialect)?)).map(Self)
    }

    /// What to show. A panel offers only what this dialect's reply has a place for.
    pub fn set(&self) -> AskSet {
        AskSet::clone(&self.0.set)
    }

    /// What the caller gets for these answers, in its own format.
    pub fn reply(&self, answers: &[Answer]) -> Value {
        self.0.reply(answers)
    }
}
