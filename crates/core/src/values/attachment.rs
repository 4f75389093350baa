//! A file that a person hands over.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::json::{self, Node};

/// One file of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attachment {
    /// Without a folder.
    pub name: String,
    /// Its media type.
    pub mime_type: String,
    /// How many bytes it has.
    pub size: usize,
    /// In base64. `None` in a tool's result, which carries the bytes apart from the answers.
    pub data: Option<Arc<str>>,
}

impl Attachment {
    /// Systems know no type for logs and most source files, so without one, a text counts as plain text.
    pub fn new(name: &str, mime_type: &str, bytes: &[u8]) -> Self {
        let mime_type = match mime_type {
            "" if str::from_utf8(bytes).is_ok() => "text/plain",
            "" => "application/octet-stream",
            given => given,
        };
        let data = Some(BASE64_STANDARD.encode(bytes).into());
        Self { name: name.to_owned(), mime_type: mime_type.to_owned(), size: bytes.len(), data }
    }

    pub(crate) fn read(node: Node) -> Option<Self> {
        let file = node.object()?;
        let name = file.require("name", "\"screenshot.png\"").and_then(|name| name.filled_str());
        let mime_type = file.require("mimeType", "\"image/png\"").and_then(|name| name.filled_str());
        let (size, data) = match file.get("size").filter(|_| file.get("data").is_none()) {
            Some(size) => (size.integer_from(0)?, None),
            None => {
                let data = file.require("data", "\"iVBORw0KGgo…\"")?.str()?;
                let bytes = BASE64_STANDARD.decode(data);
                let refuse =
                    |_| file.error_at("data", "expected the file's bytes in base64, with its padding");
                (bytes.map_err(refuse).ok()?.len(), Some(data.into()))
            }
        };
        Some(Self { name: name?.to_owned(), mime_type: mime_type?.to_owned(), size, data })
    }

    /// `{name, mimeType, data}`, or without its bytes `{name, mimeType, size}`.
    pub fn to_value(&self) -> Value {
        json::object(vec![
            ("name", self.name.as_str().into()),
            ("mimeType", self.mime_type.as_str().into()),
            self.data.as_deref().map_or(("size", self.size.into()), |data| ("data", data.into())),
        ])
    }
}

/// A number of bytes as a person reads it.
pub fn size_in_words(bytes: usize) -> String {
    let (unit, name) = match bytes {
        ..1024 => (1, "B"),
        1024..0x10_0000 => (1 << 10, "KiB"),
        _ => (1 << 20, "MiB"),
    };
    // Rounded up, so that a file just over a limit does not read as being at it.
    match (bytes as u64 * 10).div_ceil(unit) {
        tenths if tenths % 10 == 0 => format!("{} {name}", tenths / 10),
        tenths => format!("{}.{} {name}", tenths / 10, tenths % 10),
    }
}
