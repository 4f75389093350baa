//! The open rounds of a store, the closed ones that have entries, and the latest answered ones.

use std::collections::HashMap;

use askpanel_core::internal::RoundStatus;
use serde::Serialize;
use serde_json::Value;

use super::clock::now_ms;
use super::listing::Listing;
use super::presence::Presence;
use super::shared_store::SharedStore;
use super::store::ListedRow;
use crate::refusal::Refusal;

const MOST_ANSWERED: i64 = 20;

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub id: String,
    pub title: String,
    pub source: Value,
    claimed_source: Value,
    status: &'static str,
    /// When it was opened, or ended.
    since: Option<i64>,
    pub is_open: bool,
    /// Whether the process that waited for it has died.
    is_orphaned: bool,
}

/// The oldest comes first, but those that nobody waits for after the others. Then the rest, the latest first.
pub(super) async fn of(store: &SharedStore, presence: &Presence) -> Result<Vec<Listed>, Refusal> {
    let mut is_alive = HashMap::new();
    let listed = |row: ListedRow| {
        let (listing, is_open) = (Listing::read(row.listing.as_deref()), row.status == RoundStatus::Open);
        let has_died =
            |asker: String| !*is_alive.entry(asker).or_insert_with_key(|asker| presence.is_held(asker));
        Listed {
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
    let mut rounds: Vec<Listed> =
        store.run(|store| store.list(now_ms(), MOST_ANSWERED)).await?.into_iter().map(listed).collect();
    rounds.sort_by_key(|round| {
        (
            !round.is_open,
            round.is_orphaned,
            round.since.map(|since| if round.is_open { since } else { -since }),
        )
    });
    Ok(rounds)
}
