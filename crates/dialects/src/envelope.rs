//! A request together with the way back for its answers.

use askpanel_core::json::{self, Log, Node};
use askpanel_core::round::RoundSnapshot;
use askpanel_core::{Report, Source};
use serde_json::Value;

use crate::{Dialect, Request};

const FORMAT_VERSION: u8 = 1;

/// Stands in the built page where the envelope goes.
const SLOT: &str = r#"<script id="askpanel-request" type="application/json">"#;

/// How a page hands its answers back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Channel {
    /// A POST to the submit URL, or JSON to copy.
    #[default]
    Url,
    /// A tool call through an MCP Apps host.
    McpApps,
    /// A tool call through a legacy mcp-ui host.
    McpUi,
}

impl Channel {
    const ALL: [Self; 3] = [Self::Url, Self::McpApps, Self::McpUi];
    /// The word for each in JSON, in the order of the variants.
    pub const NAMES: &[&str] = &["url", "mcp-apps", "mcp-ui"];

    /// The word for it in JSON.
    pub fn as_str(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The channel that a word stands for.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.as_str() == word)
    }
}

/// What a page needs for one round: `{v, request, dialect?, token?, submitUrl?, channel?, submitTool?}`.
///
/// A server adds `snapshot`, `source`, `seenSource`, `canHandBack` and `isAsker`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Envelope {
    /// The request, not yet checked.
    pub request: Value,
    /// The format of the request. Without one, its shape decides.
    pub dialect: Option<Dialect>,
    /// Goes back with the answers.
    pub token: Option<String>,
    /// Where the answers are posted.
    pub submit_url: Option<String>,
    /// How the answers travel.
    pub channel: Channel,
    /// The tool that a chat host calls with the answers.
    pub submit_tool: Option<String>,
    /// How the round stands, from a server that keeps its draft.
    pub snapshot: Option<RoundSnapshot>,
    /// Whether that server is the command that asks, so that the round ends with it.
    pub is_asker: bool,
    /// Who claims to ask, for a dialect that has no place for it.
    pub source: Option<Source>,
    /// Who asks, as the server saw for itself.
    pub seen_source: Option<Source>,
    /// Whether the agent has a dialog of its own, which it shows if the round is withdrawn.
    pub can_hand_back: bool,
}

impl Envelope {
    /// Reads the JSON that [`Envelope::embed`] wrote.
    pub fn read(text: &str) -> Result<Self, Report> {
        let value = json::parse(text)?;
        let log = Log::default();
        let envelope = Self::read_fields(log.root(&value));
        let report = log.finish();
        envelope.filter(|_| report.is_ok()).ok_or(report)
    }

    fn read_fields(root: Node) -> Option<Self> {
        let fields = root.object()?;
        let version = fields.require("v", "1")?;
        if *version.value != FORMAT_VERSION {
            version.expected("format 1 (a later one needs a newer askpanel)");
            return None;
        }
        let present = |key| fields.get(key).filter(|node| !node.value.is_null());
        let text = |key| present(key)?.str().map(str::to_owned);
        let channel = present("channel").and_then(|node| node.word(Channel::NAMES, Node::error));
        Some(Self {
            dialect: present("dialect").and_then(Dialect::read),
            token: text("token"),
            submit_url: text("submitUrl"),
            submit_tool: text("submitTool"),
            snapshot: RoundSnapshot::read(&fields.node.value["snapshot"]),
            is_asker: fields.node.value["isAsker"] == true,
            source: Source::read(&fields.node.value["source"]),
            seen_source: Source::read(&fields.node.value["seenSource"]),
            can_hand_back: fields.node.value["canHandBack"] == true,
            channel: channel.map(|at| Channel::ALL[at]).unwrap_or_default(),
            request: fields.require("request", r#"{"specVersion": "0.1.0", "asks": […]}"#)?.value.clone(),
        })
    }

    /// This envelope around a request. A patch that is not UTF-8 goes in as its AskSet.
    pub fn holding(self, request: &Request) -> Self {
        let source = request.to_value();
        let dialect =
            Some(request.dialect()).filter(|dialect| source.is_some() && *dialect != Dialect::AskSet);
        Self {
            request: source.unwrap_or_else(|| request.set.as_value().clone()),
            dialect,
            source: request.set.meta().source.clone(),
            seen_source: request.set.seen_source().cloned(),
            ..self
        }
    }

    /// The built page with this envelope inside.
    pub fn embed(&self, page: &str) -> String {
        embed_json(&self.to_value(), page)
    }

    /// The JSON that [`Envelope::read`] takes.
    pub fn to_value(&self) -> Value {
        let mut fields = Value::Null;
        fields["v"] = FORMAT_VERSION.into();
        fields["request"] = self.request.clone();
        for (key, text) in
            [("token", &self.token), ("submitUrl", &self.submit_url), ("submitTool", &self.submit_tool)]
        {
            if let Some(text) = text {
                fields[key] = text.as_str().into();
            }
        }
        if let Some(snapshot) = &self.snapshot {
            fields["snapshot"] = snapshot.to_value();
        }
        if let Some(dialect) = self.dialect {
            fields["dialect"] = dialect.as_str().into();
        }
        fields["channel"] = self.channel.as_str().into();
        for (key, source) in [("source", &self.source), ("seenSource", &self.seen_source)] {
            source.iter().for_each(|source| fields[key] = source.to_value());
        }
        for (key, _) in
            [("canHandBack", self.can_hand_back), ("isAsker", self.is_asker)].iter().filter(|(_, flag)| *flag)
        {
            fields[key] = true.into();
        }
        fields
    }
}

/// The built page with JSON in its slot.
pub fn embed_json(json: &Value, page: &str) -> String {
    // Without `<`, no text can close the script element or open a comment in it.
    let json = json.to_string().replace('<', "\\u003c");
    page.replacen(SLOT, &format!("{SLOT}{json}"), 1)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn survives_a_page_with_markup_in_every_field() {
        let markup = "</script><!--<script>$&";
        let envelope = Envelope {
            request: json!({ markup: markup }),
            token: Some(markup.into()),
            ..Envelope::default()
        };
        let page = envelope.embed(&format!("{SLOT}</script>"));
        let json = page.strip_prefix(SLOT).unwrap().strip_suffix("</script>").unwrap();
        assert!(!json.contains('<'));
        assert_eq!(Envelope::read(json), Ok(envelope));
    }

    #[test]
    fn refuses_a_later_format() {
        let error = Envelope::read(r#"{"v": 2, "request": {}}"#).unwrap_err().to_string();
        assert_eq!(error, "/v: expected format 1 (a later one needs a newer askpanel), found the number 2");
    }
}
