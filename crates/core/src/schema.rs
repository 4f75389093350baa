//! JSON Schema, generated from the model's types.
//!
//! It describes what to write at spec 0.1. Rules across fields, such as unique ids, are the
//! validator's alone.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use crate::review::comment::SIDES;
use crate::{AskSet, Status, Tier};

/// The answer to one ask.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "an `Answer` keeps its JSON, so its fields are spelled out here")]
struct Answer {
    /// The id of the ask.
    id: String,
    /// The type of the ask.
    r#type: String,
    status: Status,
    /// In the shape of the ask's type. Null unless answered.
    value: Option<Value>,
    meta: Option<AnswerMeta>,
}

/// Where an answer came from, and the person's remark.
#[derive(JsonSchema)]
#[schemars(rename_all = "camelCase")]
#[expect(dead_code, reason = "as for `Answer`")]
struct AnswerMeta {
    tier: Option<Tier>,
    spec_version: Option<String>,
    /// The person's remark. An askpanel extension.
    note: Option<String>,
    /// The ask was not shown, as its `when` did not hold. An askpanel extension.
    hidden: Option<bool>,
    /// Comments on the lines of a diff. An askpanel extension.
    line_notes: Option<Vec<LineNote>>,
    /// By hunk id, what stands in place of an accepted hunk's `after`. An askpanel extension.
    edits: Option<BTreeMap<String, String>>,
    /// The same for hunks that were edited and not accepted. They are not to be applied. An askpanel extension.
    rejected_edits: Option<BTreeMap<String, String>>,
}

/// A comment on some lines of a hunk.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "as for `Answer`")]
struct LineNote {
    hunk: String,
    #[schemars(extend("enum" = SIDES))]
    side: String,
    /// The first and the last. They are the file's where the hunk has a header, and else count from 1.
    lines: [usize; 2],
    text: String,
}

/// The schema of an AskSet.
pub fn ask_set_schema() -> Value {
    generate::<AskSet>()
}

/// The schema of a list of answers.
pub fn answers_schema() -> Value {
    let mut schema = generate::<Vec<Answer>>();
    schema["title"] = "Answers".into();
    schema
}

fn generate<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with_transform(RecursiveTransform(tidy));
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// An optional field may be absent but not null, and Rust's number formats mean nothing to others.
fn tidy(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::Array(types)) = schema.get("type") {
        schema.insert("type".to_owned(), types[0].clone());
    }
    if let Some(Value::Array(mut choices)) = schema.remove("anyOf")
        && let Value::Object(present) = choices.swap_remove(0)
    {
        schema.ensure_object().extend(present);
    }
}
