//! Lists rounds for the inbox: the open ones, the closed ones that have entries, and the latest answered ones.

use std::collections::HashMap;

use askpanel_core::round::RoundStatus;
use serde::Serialize;
use serde_json::Value;

use super::listing::Listing;
use crate::api::ApiError;
use crate::store::{InboxRow, ProcessLocks, SharedStore, now_ms};

const MAX_ANSWERED: i64 = 20;

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InboxItem {
    pub id: String,
    pub title: String,
    pub source: Value,
    claimed_source: Value,
    status: &'static str,
    /// When the round was opened or, if it has ended, when it ended.
    since: Option<i64>,
    pub is_open: bool,
    /// Whether the process that waited for it has died.
    is_orphaned: bool,
}

/// Open rounds come first, oldest first, with the orphaned ones at their end. Then come the ended rounds, latest first.
pub(super) async fn list(store: &SharedStore, locks: &ProcessLocks) -> Result<Vec<InboxItem>, ApiError> {
    let mut is_alive = HashMap::new();
    let listed = |row: InboxRow| {
        let (listing, is_open) = (Listing::read(row.listing.as_deref()), row.status == RoundStatus::Open);
        let has_died =
            |asker: String| !*is_alive.entry(asker).or_insert_with_key(|asker| locks.is_held(asker));
        InboxItem {
            id: row.key.id(),
            status: row.status.as_str(),
            title: listing.title,
            source: listing.source,
            claimed_source: listing.claimed_source,
            since: if is_open { listing.opened_at } else { Some(row.changed_at) },
            is_open,
            is_orphaned: is_open && listing.asker.is_some_and(has_died),
        }
    };
    let mut rounds: Vec<InboxItem> =
        store.run(|store| store.list(now_ms(), MAX_ANSWERED)).await?.into_iter().map(listed).collect();
    rounds.sort_by_key(|round| {
        (
            !round.is_open,
            round.is_orphaned,
            round.since.map(|since| if round.is_open { since } else { -since }),
        )
    });
    Ok(rounds)
}
