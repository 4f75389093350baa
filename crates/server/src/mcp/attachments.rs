//! Passes attached files to the model as separate content, so that no base64 ends up in its text.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::reply::ToolReply;
use super::server::McpServer;
use crate::rounds::temp_files;

/// The image types that models accept.
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/webp", "image/gif"];

pub(super) struct AttachedFile {
    ask: Value,
    name: String,
    mime_type: String,
    bytes: Vec<u8>,
}

/// Removes the attached files from a round's result, and leaves `{name, mimeType, size}` for each.
pub(super) fn extract_files(state: &mut Value) -> Vec<AttachedFile> {
    let mut files = Vec::new();
    let answers = state.get_mut("answers").and_then(Value::as_array_mut).into_iter().flatten();
    for answer in answers.filter(|answer| answer["type"] == "ask_attachment") {
        let ask = answer["id"].clone();
        for file in answer["value"].as_array_mut().into_iter().flatten() {
            let [name, mime_type, data] =
                ["name", "mimeType", "data"].map(|key| file[key].as_str().unwrap_or_default().to_owned());
            let bytes = BASE64_STANDARD.decode(data).unwrap_or_default();
            *file = json!({ "name": name, "mimeType": mime_type, "size": bytes.len() });
            files.push(AttachedFile { ask: ask.clone(), name, mime_type, bytes });
        }
    }
    files
}

impl McpServer {
    /// Builds a reply with the files that are attached in `body`. Images become image content. A local client
    /// gets a path for each file, and a remote one gets the other files as resources.
    pub(super) fn with_files(&self, mut body: Value, token: &str, expires_at: i64) -> ToolReply {
        let (mut blocks, mut listed) = (Vec::new(), Vec::new());
        for (number, AttachedFile { ask, name, mime_type, bytes }) in (1..).zip(extract_files(&mut body)) {
            let mut entry = json!({ "ask": ask, "name": name });
            let write = || temp_files::write(token, expires_at, &format!("{number}-{name}"), &bytes).ok();
            let path = self.is_local.then(write).flatten();
            if IMAGE_TYPES.contains(&mime_type.as_str()) {
                blocks.push(
                    json!({ "type": "image", "data": BASE64_STANDARD.encode(&bytes), "mimeType": mime_type }),
                );
            } else if path.is_none() {
                entry["uri"] = format!("askpanel://attachment/{number}").into();
                let resource = json!({ "uri": entry["uri"], "mimeType": mime_type, "blob": BASE64_STANDARD.encode(&bytes) });
                blocks.push(json!({ "type": "resource", "resource": resource }));
            }
            if let Some(path) = path {
                entry["path"] = path.to_string_lossy().into();
            }
            listed.push(entry);
        }
        if !listed.is_empty() {
            body["files"] = listed.into();
        }
        ToolReply::WithContent { body, blocks }
    }
}
