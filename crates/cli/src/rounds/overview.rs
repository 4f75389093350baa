//! The open rounds of a store, and its latest answered ones.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use super::clock::now_ms;
use super::key::Key;
use super::listing::{Listing, shortened};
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
    /// When it was opened, or answered.
    since: Option<i64>,
    pub is_open: bool,
    /// Whether the process that waited for it has died.
    is_orphaned: bool,
}

/// The oldest comes first, but those that nobody waits for after the others. Then the answered, the latest first.
pub(super) async fn of(store: &SharedStore, presence: &Presence) -> Result<Vec<Listed>, Refusal> {
    let mut is_alive = HashMap::new();
    let listed = |row: ListedRow| {
        let (listing, is_open) = (Listing::read(row.listing.as_deref()), row.answered_at.is_none());
        let has_died =
            |asker: String| !*is_alive.entry(asker).or_insert_with_key(|asker| presence.is_held(asker));
        Listed {
            id: Key(row.key).id(),
            title: row.first_words.as_deref().map_or(listing.title, shortened),
            source: listing.source,
            claimed_source: listing.claimed_source,
            since: row.answered_at.or(listing.opened_at),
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
