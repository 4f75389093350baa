//! A JSON Schema. The reply is a value that satisfies it, or null if the person declines.

use std::sync::Arc;

use askpanel_core::{Capabilities, Ending, Mode};
use serde_json::Value;

use crate::build::{self, AskAndAnswer, NewAsk, non_blank};
use crate::format::{Converted, Format, Original, Reading, Syntax};
use crate::schema::{Layout, RowLayout, flatten};

pub(crate) const FORMAT: Format = Format {
    capabilities: Capabilities::DIALOG,
    is_approval: false,
    syntax: Syntax::Json {
        looks_like: |request| request["type"] == "object" || request.get("$defs").is_some(),
        convert,
    },
};

#[derive(Debug)]
struct SchemaForm {
    schema: Arc<Value>,
    layout: RowLayout,
}

fn convert(request: Value, reading: Reading) -> Converted {
    let schema = Arc::new(request);
    let root = reading.log.root(&schema);
    let Some(merged) = root.clone().object().and_then(|_| flatten::merged(&schema, &schema)) else {
        schema.is_object().then(|| {
            root.error("its \"$ref\" or \"allOf\" leads nowhere, or in a circle; write the schema out")
        });
        return Err(reading.log.finish());
    };
    let layout = Layout::of_form(&schema).whole();
    let (mut asks, mut title) = (layout.to_asks(), non_blank(&merged["title"]));
    if asks.is_empty() {
        let prompt = title.take().unwrap_or("Go on?");
        asks.push(NewAsk { id: "accept", kind: "confirm", prompt, ..NewAsk::default() }.build());
    }
    // A form that is one ask has the title as its prompt, and the description as its help.
    let is_one_ask = matches!(layout, RowLayout::One(_));
    let mut set = build::set(asks, title.filter(|_| !is_one_ask), Mode::All);
    if let Some(description) = non_blank(&merged["description"]).filter(|_| !is_one_ask) {
        set["meta"]["description"] = description.into();
    }
    let mut set = reading.check(Some(set))?;
    // These are about JSON that the caller never wrote.
    set.warnings_mut().retain(|warning| !warning.path.starts_with("/asks"));
    layout.complete(set.converted_asks());
    Ok((set, Some(Arc::new(SchemaForm { schema, layout }))))
}

impl Original for SchemaForm {
    fn to_value(&self) -> Option<Value> {
        Some((*self.schema).clone())
    }

    fn reply(&self, given: &[AskAndAnswer], ending: Option<Ending>) -> Value {
        let is_sent = match given {
            [only] if self.layout.to_asks().is_empty() => *only.value() == true,
            _ if ending == Some(Ending::Empty) => given.iter().all(|given| !given.ask.required),
            _ => given.iter().any(|given| !given.value().is_null()),
        };
        let answers = given.iter().map(|given| (given.ask.id.clone(), given.value().clone())).collect();
        self.layout.value_of(&Value::Object(answers)).ok().flatten().filter(|_| is_sent).unwrap_or_default()
    }
}
