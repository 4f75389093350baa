//! A parked call of a harness daemon: `{form: "ui", pending, body}`. The reply is the params of `ui/resolve`.

mod scheme;

use std::sync::Arc;

use askpanel_core::conversion::is_web_address;
use askpanel_core::json::{self, Node, object};
use askpanel_core::{Capabilities, Ending, Mode};
use serde_json::Value;

use crate::build::{self, AskAndAnswer, NewAsk, has_field, non_blank};
use crate::format::{Converted, Format, Original, Reading, Syntax};

pub(crate) const FORMAT: Format = Format {
    // Its one field may be empty, which is not to say that it is optional.
    capabilities: Capabilities { optional_asks: false, ..Capabilities::DIALOG },
    is_approval: false,
    syntax: Syntax::Json { looks_like, convert },
};

#[derive(Debug)]
struct Park(Value);

fn looks_like(request: &Value) -> bool {
    request["form"] == "ui" || (has_field(request, "pending") && has_field(request, "body"))
}

fn convert(request: Value, reading: Reading) -> Converted {
    let set = to_set(reading.log.root(&request));
    Ok((reading.check(set)?, Some(Arc::new(Park(request)))))
}

impl Original for Park {
    fn to_value(&self) -> Option<Value> {
        Some(self.0.clone())
    }

    fn reply(&self, given: &[AskAndAnswer], ending: Option<Ending>) -> Value {
        reply(&self.0, &given[0], ending)
    }
}

/// The body's keys, and its `kind` if that is one that can be shown.
fn body(request: &Value) -> (Value, &'static str) {
    let text = request["body"].as_str();
    let body = text.map_or_else(
        || Some(request["body"].clone()),
        |text| json::parse(text).ok().or_else(|| scheme::read(text)),
    );
    let body = body.unwrap_or_default();
    let kind = ["confirm", "input", "open-url", "notice"].into_iter().find(|kind| body["kind"] == *kind);
    let kind = kind.filter(|kind| *kind != "open-url" || body["url"].as_str().is_some_and(is_web_address));
    (body, kind.unwrap_or_default())
}

fn to_set(root: Node) -> Option<Value> {
    let request = root.object()?;
    request.require("pending", "\"p1\"").and_then(|node| node.filled_str());
    let source = request.require("body", r#""(harness/confirm :name \"Go on?\")""#)?.value;
    let (body, kind) = body(request.node.value);
    let text = |key: &str| non_blank(&body[key]);
    let named = |default| text("name").unwrap_or(default);
    let mut ask = NewAsk { id: "park", help: text("description").into(), ..NewAsk::default() };
    let button = |id, label| vec![("options", Value::Array(vec![build::option(id, label)]))];
    let secret = |is_secret: bool| vec![("secret", is_secret.into())];
    match kind {
        "confirm" => (ask.kind, ask.prompt) = ("confirm", named(text("title").unwrap_or("Go on?"))),
        "input" => {
            // A mask costs little where the flag is doubtful.
            let is_secret = !body["secret"].is_null() && body["secret"] != false;
            (ask.kind, ask.prompt, ask.spec, ask.is_optional) =
                ("text", named("Enter a value"), secret(is_secret), true);
        }
        "open-url" => {
            (ask.prompt, ask.meta) = (named("Open this link"), vec![("link", body["url"].clone())]);
            (ask.kind, ask.spec) = match text("input") {
                Some(input) => (
                    "text",
                    [secret(input != "text"), vec![("placeholder", "Or paste here".into())]].concat(),
                ),
                None => ("select", button("opened", "I have opened it")),
            };
        }
        "notice" => {
            let [name, message, description] = ["name", "message", "description"].map(text);
            let below: Vec<&str> =
                [message.filter(|_| name.is_some()), description].into_iter().flatten().collect();
            ask.help = Some(below.join("\n")).filter(|help| !help.is_empty()).into();
            (ask.kind, ask.prompt, ask.spec, ask.is_optional) =
                ("select", named(message.unwrap_or("Notice")), button("dismiss", "OK"), true);
        }
        _ => {
            ask.help = askpanel_core::json::as_text(source).into();
            (ask.kind, ask.prompt, ask.spec, ask.is_optional) =
                ("select", "This request cannot be answered here", button("cancel", "Cancel"), true);
        }
    }
    Some(build::set(vec![ask.build()], None, Mode::Steps))
}

fn reply(request: &Value, given: &AskAndAnswer, ending: Option<Ending>) -> Value {
    let (body, kind) = body(request);
    let (value, is_empty) = (given.value(), ending == Some(Ending::Empty));
    let is_typed = given.ask.kind.name() == "ask_text";
    let (kind, more) = match kind {
        "confirm" if *value == true => ("accept", None),
        "input" | "open-url" if is_typed && (is_empty || value.is_string()) => {
            ("text", Some(("input", value.as_str().unwrap_or_default().into())))
        }
        "open-url" if ending == Some(Ending::Opened) || value.is_string() => {
            ("opened", Some(("url", body["url"].clone())))
        }
        "notice" if is_empty || value.is_string() => ("dismiss", None),
        _ => ("cancel", None),
    };
    object([("pending", request["pending"].clone()), ("kind", kind.into())].into_iter().chain(more).collect())
}
