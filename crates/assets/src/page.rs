//! Writes requests into the built page. `xtask/web/page.ts` builds each packing of it.

use askpanel_dialects::{Channel, Envelope, Request, embed_json};
use askpanel_first_screen::write_page;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::asset;

/// A page that is one file, with empty slots for its engines.
const ONE_FILE: &str = include_str!(built!("served/one-file.html"));

/// One file for chat hosts, with a JavaScript engine for what they mostly ask.
pub const PANEL: &str = include_str!(built!("panel.html"));
/// The same with the full engine, which [`PANEL`] fetches when it needs that.
pub const FULL_PANEL: &str = include_str!(built!("panel-full.html"));

/// The page without its engines, which it fetches as [`Asset`](crate::Asset)s.
const SHELL: &str = include_str!(built!("served/shell.html"));

/// The Content-Security-Policy of a served page. It allows only the page's own scripts and style, and
/// requests to its own origin.
pub const CONTENT_SECURITY_POLICY: &str = include_str!(built!("served/shell.csp"));

/// Returns a self-contained HTML file for a request, in the packing that suits the envelope's channel.
pub fn render(envelope: Envelope, request: &Request) -> String {
    let packing = match envelope.channel {
        Channel::Url => &one_file(),
        Channel::McpApps | Channel::McpUi if request.has_only_questions() => PANEL,
        Channel::McpApps | Channel::McpUi => FULL_PANEL,
    };
    write_page(packing, &envelope.holding(request), request)
}

/// It takes the engines of the served page, so that the program carries no second copy of them.
fn one_file() -> String {
    asset::by_slot().fold(ONE_FILE.to_owned(), |page, (slot, gzipped)| {
        let start_tag = format!(r#"<script id="askpanel-{slot}" type="application/octet-stream">"#);
        page.replacen(&start_tag, &format!("{start_tag}{}", BASE64_STANDARD.encode(gzipped)), 1)
    })
}

/// Returns the HTML that a server sends for a round. `envelope` must already hold `request`.
pub fn served(envelope: &Envelope, request: &Request) -> String {
    write_page(SHELL, envelope, request)
}

/// Returns the HTML of the inbox's page.
pub fn inbox() -> String {
    embed_json(&json!({ "inbox": true }), SHELL)
}
