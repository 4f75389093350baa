//! The webhooks that are still to be delivered. Each is written with its event, and stays until its receiver has taken it.

use askpanel_core::round::RoundStatus;
use serde_json::json;

use super::batch::{Statement, sql};
use super::database::StoreResult;
use super::handle::Store;
use super::rows::RoundRecord;
use crate::api::JsonObject;

pub struct PendingWebhook {
    /// It is the same in each attempt.
    pub id: String,
    pub status: RoundStatus,
    pub happened_at: i64,
    /// A JSON object, with the round's id and its result or metadata.
    pub data: String,
    /// With the one that is about to be made.
    pub attempts: i64,
}

pub(super) fn add(round: &RoundRecord, status: RoundStatus, result: Option<&str>, now: i64) -> Statement {
    let data = match result {
        Some(result) => JsonObject::from_text(result.to_owned()),
        None => {
            JsonObject::from(json!({ "id": round.key.id() })).with_text("metadata", round.metadata.as_deref())
        }
    };
    let id = format!("msg_{}_{}", round.key.id(), round.reopened);
    // The loser of a race comes this far too, before it is rolled back.
    let insert = "INSERT INTO webhooks (id, status, happened_at, data, due_at) VALUES ($1, $2, $3, $4, $3) ON CONFLICT DO NOTHING";
    sql!(insert, id, status.as_str(), now, data.into_text())
}

impl Store {
    /// Takes webhooks that are due. No other process gets them before `until`, when they are due again.
    pub async fn claim_webhooks(
        &self,
        now: i64,
        until: i64,
        count: usize,
    ) -> StoreResult<Vec<PendingWebhook>> {
        let due =
            sql!("SELECT id FROM webhooks WHERE due_at <= $1 ORDER BY due_at LIMIT $2", now, count as i64);
        let mut ids = Vec::from_iter(self.read(due).await?.into_iter().map(|mut row| row.text()));
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        // Processes that lock rows in the same order cannot deadlock.
        ids.sort();
        let claim = "UPDATE webhooks SET due_at = $3, attempts = attempts + 1 WHERE id = $1 AND due_at <= $2
            RETURNING id, status, happened_at, data, attempts";
        let claimed = self.write(ids.into_iter().map(|id| sql!(claim, id, now, until)).collect()).await?;
        let webhooks = claimed.into_iter().flatten().flatten().map(|mut row| PendingWebhook {
            id: row.text(),
            status: RoundStatus::from_word(&row.text()).unwrap_or(RoundStatus::Answered),
            happened_at: row.integer(),
            data: row.text(),
            attempts: row.integer(),
        });
        Ok(webhooks.collect())
    }

    /// Makes a webhook due again at a time, or with `None` deletes it.
    pub async fn settle_webhook(&self, id: &str, retry_at: Option<i64>) -> StoreResult<()> {
        let statement = match retry_at {
            Some(time) => sql!("UPDATE webhooks SET due_at = $2 WHERE id = $1", id, time),
            None => sql!("DELETE FROM webhooks WHERE id = $1", id),
        };
        self.write(vec![statement]).await.map(drop)
    }

    pub async fn count_webhooks(&self) -> StoreResult<i64> {
        Ok(self.read_one(sql!("SELECT count(*) FROM webhooks")).await?.map_or(0, |mut row| row.integer()))
    }
}
