//! What the inbox says of a round, without reading its request.
//!
//! Format 1 is [`Listing`] as JSON.

use askpanel_core::AskSet;
use askpanel_core::internal::blocks;
use askpanel_core::kinds::Kind;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FORMAT_VERSION: u8 = 1;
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
    /// Its result is put briefly.
    Review,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Listing {
    v: u8,
    pub title: String,
    pub source: Value,
    pub purpose: Purpose,
    pub opened_at: Option<i64>,
    /// The name of the lock that its process holds.
    pub asker: Option<String>,
}

impl Listing {
    pub(super) fn new(set: &AskSet, purpose: Purpose, asker: Option<String>, opened_at: i64) -> Self {
        let source = set.meta().source.as_ref().map(|source| source.to_value()).unwrap_or_default();
        Self { v: FORMAT_VERSION, title: title_of(set), source, purpose, opened_at: Some(opened_at), asker }
    }

    pub(super) fn read(stored: Option<&str>) -> Self {
        stored.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default()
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

pub(super) fn shortened(title: &str) -> String {
    let mut characters = title.trim().lines().next().unwrap_or_default().chars();
    let start: String = characters.by_ref().take(MOST_TITLE_CHARACTERS).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
