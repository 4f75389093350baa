//! One ask as an MCP elicitation form.

use serde_json::{Map, Value, json};

use super::relay::{help_paragraphs, suggestion};
use crate::Ask;

/// The `message` and the `requestedSchema` for an ask. Nothing has a default, so nothing is preselected.
pub(super) fn form(ask: &Ask, has_titled_enums: bool) -> (String, Value) {
    let form = ask.kind.native_form(has_titled_enums);
    let mut message = vec![ask.prompt.clone()];
    message.extend(
        help_paragraphs(ask).into_iter().chain(form.subject).chain(suggestion(ask)).chain(form.appendix),
    );

    let (mut properties, mut required) = (Map::new(), Vec::new());
    for field in form.fields {
        let mut schema = field.schema;
        schema["title"] = field.title.unwrap_or_else(|| ask.prompt.clone()).into();
        if let Some(schema) = schema.as_object_mut() {
            schema.retain(|_, value| !value.is_null());
        }
        if field.is_required {
            required.push(field.name.clone());
        }
        properties.insert(field.name, schema);
    }
    (message.join("\n\n"), json!({ "type": "object", "properties": properties, "required": required }))
}
