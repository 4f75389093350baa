//! What the inbox says of a round, without reading its request.
//!
//! Format 2 is [`Listing`] as JSON. Format 1 had one `source`, whether seen or claimed, and no `isApproval`.

use askpanel_core::internal::{Request, blocks};
use askpanel_core::kinds::Kind;
use askpanel_core::{AskSet, Source};
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT_VERSION: u8 = 2;
const MOST_TITLE_CHARACTERS: usize = 120;

/// What a round is for, where that changes how it is shown or answered.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    #[default]
    Questions,
    /// It came over HTTP, and its result has the reply.
    Posted,
    /// It stands in for an agent's own dialog.
    Hook,
    /// A hook's review of an edit. It holds lines of a file, and so goes when the hook does.
    Edit,
    /// askpanel has read what it shows, so its result is put briefly and has none of that.
    Review,
}

impl Purpose {
    pub fn is_hook(self) -> bool {
        matches!(self, Self::Hook | Self::Edit)
    }

    pub fn is_approval_of(self, request: &Request) -> bool {
        matches!(self, Self::Edit | Self::Review) || request.dialect().is_approval()
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Listing {
    v: u8,
    pub title: String,
    /// Who asks, as askpanel saw.
    pub source: Value,
    pub claimed_source: Value,
    /// Whether only an answer key answers it.
    pub is_approval: bool,
    /// The client whose chat widget shows an approval.
    pub widget_host: Option<String>,
    pub purpose: Purpose,
    pub opened_at: Option<i64>,
    /// The name of the lock that its process holds.
    pub asker: Option<String>,
}

impl Listing {
    pub(super) fn new(request: &Request, purpose: Purpose, opened_at: i64) -> Self {
        let set = &request.set;
        let [source, claimed_source] =
            [set.seen_source(), set.meta().source.as_ref()].map(|source| source.map(Source::to_value).into());
        Self {
            v: FORMAT_VERSION,
            title: title_of(set),
            source,
            claimed_source,
            is_approval: purpose.is_approval_of(request),
            purpose,
            opened_at: Some(opened_at),
            ..Self::default()
        }
    }

    pub(super) fn read(stored: Option<&str>) -> Self {
        let mut listing: Self = stored.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        if listing.v == 1 {
            listing.title = shortened(&listing.title);
            // A posted one has no answer key, and its person has nothing but its token.
            listing.is_approval = listing.purpose == Purpose::Review;
            if matches!(listing.purpose, Purpose::Questions | Purpose::Posted) {
                listing.claimed_source = listing.source.take();
            }
        }
        listing
    }
}

fn title_of(set: &AskSet) -> String {
    let ask = &set.asks()[0];
    let subject = match &ask.kind {
        Kind::Document(spec) => {
            let blocks = blocks(&spec.markdown);
            blocks
                .iter()
                .find(|block| block.level.is_some())
                .or(blocks.first())
                .map(|block| block.title(&spec.markdown).to_owned())
        }
        Kind::CodeDiff(spec) if spec.files.len() == 1 => Some(spec.files[0].path.clone()),
        Kind::CodeDiff(spec) => Some(format!("{} (+{})", spec.files[0].path, spec.files.len() - 1)),
        _ => None,
    };
    shortened(&set.meta().title.clone().or(subject).unwrap_or_else(|| ask.prompt.clone()))
}

fn shortened(title: &str) -> String {
    let mut characters = title.trim().lines().next().unwrap_or_default().chars();
    let start: String = characters.by_ref().take(MOST_TITLE_CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
