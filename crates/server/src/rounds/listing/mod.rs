//! A round's listing: the facts that the inbox and the access checks need, stored apart from the request.
//!
//! Format 2 is [`Listing`] as JSON.

mod migrations;

use askpanel_core::kinds::Kind;
use askpanel_core::round::RowKind;
use askpanel_core::{AskSet, Source};
use askpanel_dialects::Request;
use askpanel_markdown::{self as markdown, Document};
use askpanel_reviews::History;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT_VERSION: u8 = 2;
const MAX_TITLE_CHARACTERS: usize = 120;

/// What a round is for, where that changes how it is shown or answered.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    /// The round has ordinary questions from a command or an MCP tool.
    #[default]
    Questions,
    /// The round was opened with `POST /elicit`.
    Posted,
    /// The round replaces one of an agent's own dialogs.
    Hook,
    /// The round is a hook's review of an edit, or its request for leave to make one.
    /// It holds lines of a file, so it is erased when the hook ends.
    Edit,
    /// The round reviews files that askpanel read itself. Its result is a summary, without their content.
    Review,
}

impl Purpose {
    pub(crate) fn is_hook(self) -> bool {
        matches!(self, Self::Hook | Self::Edit)
    }

    pub(crate) fn is_approval_of(self, request: &Request) -> bool {
        matches!(self, Self::Edit | Self::Review) || request.dialect().is_approval()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Listing {
    v: u8,
    pub title: String,
    /// The word of a [`RowKind`].
    pub kind: String,
    /// For a permission, whose title may be a command: the name of its tool.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    pub is_background: bool,
    /// Who asks, as askpanel observed it. `claimed_source` is what the request says.
    pub source: Value,
    pub claimed_source: Value,
    /// Whether the round can only be answered with an answer key.
    pub is_approval: bool,
    /// The client whose chat widget shows an approval.
    pub widget_host: Option<String>,
    pub purpose: Purpose,
    pub opened_at: Option<i64>,
    /// The name of the lock that the asking process holds.
    pub asker: Option<String>,
    /// Where a review's result is remembered for its next round.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub history: Option<History>,
}

impl Listing {
    pub(super) fn new(request: &Request, purpose: Purpose, opened_at: i64) -> Self {
        let set = &request.set;
        let [source, claimed_source] =
            [set.seen_source(), set.meta().source.as_ref()].map(|source| source.map(Source::to_value).into());
        Self {
            v: FORMAT_VERSION,
            title: title_of(set),
            kind: kind_of(set).as_str().to_owned(),
            tool: set.permission().map(|permission| shorten(&permission.tool)),
            source,
            claimed_source,
            is_approval: purpose.is_approval_of(request),
            purpose,
            opened_at: Some(opened_at),
            ..Self::default()
        }
    }

    pub(super) fn read(stored: Option<&str>) -> Self {
        let listing: Self = stored.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        if listing.v == 1 { migrations::from_format_1(listing) } else { listing }
    }
}

fn kind_of(set: &AskSet) -> RowKind {
    match set.asks()[0].kind {
        _ if !set.calls().is_empty() => RowKind::Permission,
        Kind::Document(_) => RowKind::Plan,
        Kind::CodeDiff(_) => RowKind::Review,
        _ => RowKind::Question,
    }
}

fn title_of(set: &AskSet) -> String {
    let ask = &set.asks()[0];
    let subject = match &ask.kind {
        Kind::Document(spec) => document_title(&spec.markdown),
        Kind::CodeDiff(spec) if spec.files.len() == 1 => Some(spec.files[0].path.clone()),
        Kind::CodeDiff(spec) => Some(format!("{} (+{})", spec.files[0].path, spec.files.len() - 1)),
        _ => subject_of_calls(set),
    };
    shorten(&set.meta().title.clone().or(subject).unwrap_or_else(|| ask.prompt.clone()))
}

fn subject_of_calls(set: &AskSet) -> Option<String> {
    let subjects = Vec::from_iter(set.calls().iter().map(|call| call.subject.subject()));
    (!subjects.is_empty()).then(|| subjects.join(", "))
}

/// Returns a document's first heading, or else its first words. Only its start is read.
pub(crate) fn document_title(text: &str) -> Option<String> {
    let blocks = Document::parse(&String::from_iter(text.split_inclusive('\n').take(200))).blocks;
    let heading = blocks.iter().find(|block| matches!(block.node.kind, markdown::Kind::Heading(_)));
    heading.or(blocks.first()).map(|block| block.node.plain_text()).filter(|title| !title.trim().is_empty())
}

pub(super) fn shorten(title: &str) -> String {
    let mut characters = title.trim().lines().next().unwrap_or_default().chars();
    let start: String = characters.by_ref().take(MAX_TITLE_CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
