//! Lists the inbox's rows: open rounds, agents that have paused, closed rounds with entries, and the latest answered ones.

use std::collections::HashMap;

use askpanel_core::round::{RoundStatus, RowKind};
use askpanel_markdown::Document;
use serde::Serialize;
use serde_json::Value;

use super::listing::{Listing, shorten};
use crate::api::ApiError;
use crate::store::{Pauses, ProcessLocks, RoundRecord, Store, now_ms};

const MAX_ANSWERED: usize = 20;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InboxItem {
    pub id: String,
    #[serde(serialize_with = "as_word")]
    pub kind: RowKind,
    pub title: String,
    /// The tool that a permission is for.
    #[serde(skip)]
    pub tool: Option<String>,
    /// The last words of an agent that has paused.
    #[serde(skip_serializing_if = "Option::is_none")]
    words: Option<String>,
    pub source: Value,
    claimed_source: Value,
    status: &'static str,
    /// When the round was opened or, if it has ended, when it ended.
    pub since: Option<i64>,
    pub is_open: bool,
    /// Whether the process that waited for it has died.
    pub is_orphaned: bool,
}

fn as_word<S: serde::Serializer>(kind: &RowKind, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(kind.as_str())
}

fn pauses(locks: &ProcessLocks) -> impl Iterator<Item = InboxItem> {
    Pauses::next_to(locks).into_iter().flat_map(|pauses| pauses.all()).map(|(id, pause)| InboxItem {
        id,
        kind: RowKind::from_word(&pause.kind).unwrap_or(RowKind::TurnEnded),
        title: shorten(
            &Document::parse(&pause.words)
                .blocks
                .first()
                .map(|block| block.node.plain_text())
                .unwrap_or_default(),
        ),
        words: Some(pause.words),
        source: pause.source,
        status: RoundStatus::Open.as_str(),
        since: Some(pause.since),
        is_open: true,
        ..InboxItem::default()
    })
}

/// Open rounds come first, oldest first, with the orphaned ones at their end. Then come the ended rounds, latest first.
pub(super) async fn list(store: &Store) -> Result<Vec<InboxItem>, ApiError> {
    let (locks, mut is_alive) = (&store.locks, HashMap::new());
    let listed = |row: RoundRecord| {
        let (listing, is_open) = (Listing::read(row.listing.as_deref()), row.status == RoundStatus::Open);
        let has_died =
            |asker: String| !*is_alive.entry(asker).or_insert_with_key(|asker| locks.is_held(asker));
        InboxItem {
            id: row.key.id(),
            status: row.status.as_str(),
            kind: RowKind::from_word(&listing.kind).unwrap_or_default(),
            title: listing.title,
            tool: listing.tool,
            words: None,
            source: listing.source,
            claimed_source: listing.claimed_source,
            since: if is_open { listing.opened_at } else { Some(row.changed_at) },
            is_open,
            is_orphaned: is_open && listing.asker.is_some_and(has_died),
        }
    };
    let mut rounds: Vec<InboxItem> = store
        .list_for_inbox(now_ms(), MAX_ANSWERED)
        .await?
        .into_iter()
        .map(listed)
        .chain(pauses(locks))
        .collect();
    rounds.sort_by_key(|round| {
        (
            !round.is_open,
            round.is_orphaned,
            round.since.map(|since| if round.is_open { since } else { -since }),
        )
    });
    Ok(rounds)
}
