//! Markdown becomes one `ask_document`, and the reply is its value.

use serde_json::Value;

use super::build::{self, NewAsk};
use crate::Mode;
use crate::diff::with_line_feeds;
use crate::strings::{Message, Text};

/// However the file was saved, the person and the reply see the same text.
pub(super) fn to_set(markdown: &str) -> Value {
    let markdown = with_line_feeds(markdown.trim_start_matches('\u{feff}'));
    let (prompt, spec) = (
        Message::from(Text::DocumentQuestion).to_string(),
        vec![("markdown", markdown.into()), ("editable", true.into())],
    );
    let ask = NewAsk { id: "document", kind: "document", prompt: &prompt, spec, ..NewAsk::default() };
    build::set(vec![ask.build()], None, Mode::All)
}
