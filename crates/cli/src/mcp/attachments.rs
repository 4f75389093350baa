//! A person's files go to the model as content of their own, and never as base64 in its text.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::reply::ToolReply;
use super::server::Server;
use crate::rounds::files;

/// What models take as images.
const IMAGE_TYPES: [&str; 4] = ["image/png", "image/jpeg", "image/webp", "image/gif"];

pub(super) struct File {
    ask: Value,
    name: String,
    mime_type: String,
    bytes: Vec<u8>,
}

/// Takes the bytes out of a round's state, which then has `{name, mimeType, size}` for each file.
pub(super) fn take_out(state: &mut Value) -> Vec<File> {
    let mut files = Vec::new();
    let answers = state.get_mut("answers").and_then(Value::as_array_mut).into_iter().flatten();
    for answer in answers.filter(|answer| answer["type"] == "ask_attachment") {
        let ask = answer["id"].clone();
        for file in answer["value"].as_array_mut().into_iter().flatten() {
            let [name, mime_type, data] =
                ["name", "mimeType", "data"].map(|key| file[key].as_str().unwrap_or_default().to_owned());
            let bytes = BASE64_STANDARD.decode(data).unwrap_or_default();
            *file = json!({ "name": name, "mimeType": mime_type, "size": bytes.len() });
            files.push(File { ask: ask.clone(), name, mime_type, bytes });
        }
    }
    files
}

impl Server {
    /// An image becomes image content. Any file gets a path where the client is on this machine, and else is a resource.
    pub(super) fn with_files(&self, mut body: Value, token: &str, expires_at: i64) -> ToolReply {
        let (mut blocks, mut listed) = (Vec::new(), Vec::new());
        for (number, File { ask, name, mime_type, bytes }) in (1..).zip(take_out(&mut body)) {
            let mut entry = json!({ "ask": ask, "name": name });
            let write = || files::write(token, expires_at, &format!("{number}-{name}"), &bytes).ok();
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
