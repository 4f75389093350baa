//! Markdown becomes one `ask_document`, and the reply is its value.

use std::sync::Arc;

use askpanel_core::strings::{Message, Text};
use askpanel_core::{Capabilities, Ending, Mode, Report, json};
use askpanel_diff::with_line_feeds;
use serde_json::Value;

use crate::build::{self, AskAndAnswer, NewAsk};
use crate::format::{Converted, Format, Original, Reading, Syntax};

pub(crate) const FORMAT: Format = Format {
    // A document has comments in place of a note.
    capabilities: Capabilities { optional_asks: false, reply_on_dismissal: false, ..Capabilities::DIALOG },
    is_approval: true,
    syntax: Syntax::Text {
        noun: "Markdown",
        looks_like: |_| false,
        convert,
        convert_object: Some(convert_object),
    },
};

#[derive(Debug)]
struct Document(Value);

fn convert(bytes: &[u8], reading: Reading) -> Converted {
    convert_object(json::decode(bytes)?.into(), reading)
}

/// Reads the text, or `{markdown, images}`.
fn convert_object(request: Value, reading: Reading) -> Converted {
    let markdown = request.as_str().or(request["markdown"].as_str());
    let markdown = markdown.ok_or_else(|| Report::error("", "expected Markdown, as text"))?;
    // The paths lead into a set that the caller has not written.
    let without_paths = |report: Report| {
        Report::error("", report.errors.into_iter().map(|error| error.message).collect::<String>())
    };
    let add_images = |mut set: Value| {
        set["asks"][0]["spec"]["images"] = request["images"].clone();
        set
    };
    let set = match request["images"].is_null() {
        true => reading.check(Some(to_set(markdown))),
        false => reading.check_with_details(Some(to_set(markdown)), add_images),
    };
    let mut set = set.map_err(without_paths)?;
    set.warnings_mut().clear();
    Ok((set, Some(Arc::new(Document(request)))))
}

impl Original for Document {
    fn to_value(&self) -> Option<Value> {
        Some(self.0.clone())
    }

    fn reply(&self, given: &[AskAndAnswer], _: Option<Ending>) -> Value {
        given[0].value().clone()
    }
}

/// However the file was saved, the person and the reply see the same text.
fn to_set(markdown: &str) -> Value {
    let markdown = with_line_feeds(markdown.trim_start_matches('\u{feff}'));
    let (prompt, spec) = (
        Message::from(Text::DocumentQuestion).to_string(),
        vec![("markdown", markdown.into()), ("editable", true.into())],
    );
    let ask = NewAsk { id: "document", kind: "document", prompt: &prompt, spec, ..NewAsk::default() };
    build::set(vec![ask.build()], None, Mode::All)
}
