//! The page that the binary carries, in each of its packings, and the agents' plugins. `xtask/web/page.ts` writes them.

use askpanel::internal::write_page;
use askpanel_core::internal::{Channel, Envelope, Request, embed_json};
use serde_json::json;

macro_rules! built {
    ($name:literal) => {
        concat!(env!("OUT_DIR"), "/", $name)
    };
}

/// One file with both engines.
const PAGE: &str = include_str!(built!("page.html"));

/// One file for chat hosts, with the JavaScript engine alone.
pub const PANEL: &str = include_str!(built!("panel.html"));

/// The page without its engines, which it fetches as [`Asset`]s.
const SHELL: &str = include_str!(built!("served/shell.html"));

/// Admits the shell's own scripts and style, and requests to its own origin.
pub const POLICY: &str = include_str!(built!("served/shell.csp"));

pub const OPENCODE_PLUGIN: &str = include_str!(built!("served/opencode.js"));
pub const PI_EXTENSION: &str = include_str!(built!("served/pi.js"));

/// Changes whenever an asset does.
const ASSETS_HASH: &str = include_str!(built!("served/hash"));

/// One self-contained file, in the packing that suits the envelope's channel.
pub fn render(envelope: Envelope, request: &Request) -> String {
    let packing = if envelope.channel == Channel::Url { PAGE } else { PANEL };
    write_page(packing, &envelope.holding(request), request)
}

/// The page to serve for an envelope, which holds this request.
pub fn served(envelope: &Envelope, request: &Request) -> String {
    write_page(SHELL, envelope, request)
}

pub fn inbox() -> String {
    embed_json(&json!({ "inbox": true }), SHELL)
}

/// A file that the shell fetches.
pub struct Asset {
    pub media_type: &'static str,
    pub gzipped: &'static [u8],
}

impl Asset {
    /// Finds none under another build's hash, as its engine would not fit that build's shell.
    pub fn find(hash: &str, name: &str) -> Option<Self> {
        let (media_type, gzipped): (_, &[u8]) = match name {
            "engine.wasm" => ("application/wasm", include_bytes!(built!("served/engine.wasm.gz"))),
            "engine.js" => ("text/javascript", include_bytes!(built!("served/engine.js.gz"))),
            "lazy.js" => ("text/javascript", include_bytes!(built!("served/lazy.js.gz"))),
            _ => return None,
        };
        (hash == ASSETS_HASH).then_some(Self { media_type, gzipped })
    }
}
