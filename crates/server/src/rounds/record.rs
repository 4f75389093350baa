//! What `askpanel serve` tells an asker of a round beside its answers: its id, when and by whom it was answered, and
//! the asker's own metadata.

use askpanel_core::round::RoundStatus;
use serde_json::{Value, json};

use super::listing::Listing;
use super::service::Rounds;
use crate::api::{ApiError, JsonObject};
use crate::store::{Cursor, PAGE_SIZE, RoundRecord, SecretHash, now_ms, rfc_3339};

pub struct Record {
    key: SecretHash,
    pub(super) answered_at: Option<i64>,
    pub(super) answered_by: Option<String>,
    /// JSON, as the asker wrote it.
    pub(super) metadata: Option<String>,
}

impl Record {
    /// A round that a local process has opened has none. Its model would pay for every word of it.
    pub(super) fn of(round: &RoundRecord) -> Option<Self> {
        round.is_hosted.then(|| Self {
            key: round.key,
            answered_at: round.answered_at,
            answered_by: round.answered_by.clone(),
            metadata: round.metadata.clone(),
        })
    }

    /// Adds all but the metadata.
    pub(super) fn add_to(&self, object: &mut Value) {
        object["id"] = self.key.id().into();
        self.answered_at.into_iter().for_each(|time| object["answeredAt"] = rfc_3339(time).into());
        self.answered_by.iter().for_each(|name| object["answeredBy"] = name.as_str().into());
    }
}

impl Rounds {
    /// Returns `{ok, next, rounds}`. It has no secret and no answer.
    pub async fn page(&self, statuses: &[RoundStatus], after: Cursor) -> Result<JsonObject, ApiError> {
        let rounds = self.store.list_hosted(statuses, after, now_ms()).await?;
        let next = rounds.get(PAGE_SIZE).map(|_| Cursor::after(&rounds[PAGE_SIZE - 1]).to_string());
        let rows = Vec::from_iter(rounds.iter().take(PAGE_SIZE).map(row)).join(",");
        Ok(JsonObject::from(json!({ "ok": true, "next": next }))
            .with_text("rounds", Some(&format!("[{rows}]"))))
    }
}

fn row(round: &RoundRecord) -> String {
    let mut row = json!({ "status": round.status.as_str(), "changedAt": rfc_3339(round.changed_at), "expiresAt": rfc_3339(round.expires_at) });
    if round.listing.is_some() {
        row["title"] = Listing::read(round.listing.as_deref()).title.into();
    }
    Record::of(round).iter().for_each(|record| record.add_to(&mut row));
    JsonObject::from(row).with_text("metadata", round.metadata.as_deref()).into_text()
}
