//! Erases expired rounds, a few at a time, so that requests are served in between.
//!
//! A round goes in two steps. First its request, answers and entries are erased, which leaves a *tombstone*: a row that
//! says how it ended. Later that is deleted too.

use askpanel_core::round::RoundStatus;

use super::batch::{Statement, sql};
use super::database::StoreResult;
use super::entries::{self, HAS_ENTRIES};
use super::handle::Store;
use super::rounds::RECORD;
use super::rows::RoundRecord;
use super::shelf;

/// For this long, an unanswered round keeps its entries, and any round is reported as expired rather than unknown.
pub(super) const WEEK_MS: i64 = 7 * 24 * 60 * 60 * 1000;
const MAX_TOMBSTONES: i64 = 10_000;
pub(super) const ROUNDS_AT_ONCE: i64 = 200;

/// Matches the rounds whose time is up at `$1`, but for those that keep a draft. These keep their request too, which
/// the inbox needs to show it.
fn is_spent() -> String {
    format!(
        "expires_at <= $1 AND status != 'open' AND NOT (status NOT IN ('answered', 'awaiting-receipt', 'done')
        AND changed_at > $1 - {WEEK_MS} AND {HAS_ENTRIES})"
    )
}

impl Store {
    pub async fn purge(&self, now: i64) -> StoreResult<()> {
        self.close_expired(now).await?;
        let erased_edits = self.tidy_commands(now).await?;
        let erased_rounds = self.erase_spent(now).await?;
        self.delete_old_tombstones(now).await?;
        let receipts =
            "UPDATE rounds SET receipt = NULL WHERE asker > '' AND expires_at <= $1 AND receipt IS NOT NULL";
        // A webhook holds answers. One that has been due for so long has no server left to send it.
        let webhooks = sql!("DELETE FROM webhooks WHERE due_at <= $1", now - WEEK_MS);
        self.write(vec![sql!(receipts, now), webhooks, shelf::delete_expired(now)]).await?;
        self.database.reclaim_space(erased_edits || erased_rounds).await
    }

    /// Returns whether it erased any round.
    async fn erase_spent(&self, now: i64) -> StoreResult<bool> {
        let spent = is_spent();
        let with_content = format!(
            "SELECT {RECORD} FROM rounds WHERE listing IS NOT NULL AND {spent} ORDER BY expires_at LIMIT $2"
        );
        let erased = self.change_all(|| sql!(with_content.clone(), now, ROUNDS_AT_ONCE), erase, now).await?;
        // A row that only holds a draft has no listing.
        let drafts = format!(
            "SELECT {RECORD} FROM rounds WHERE listing IS NULL AND {spent}
            AND EXISTS (SELECT 1 FROM entries WHERE round = key) LIMIT $2"
        );
        let erased_drafts = self.change_all(|| sql!(drafts.clone(), now, ROUNDS_AT_ONCE), erase, now).await?;

        Ok(erased || erased_drafts)
    }

    async fn delete_old_tombstones(&self, now: i64) -> StoreResult<()> {
        let spent = is_spent();
        let tombstones = format!("FROM rounds WHERE listing IS NULL AND {spent}");
        let first_too_many =
            format!("SELECT expires_at {tombstones} ORDER BY expires_at DESC LIMIT 1 OFFSET $2");
        let first_too_many =
            self.read_one(sql!(first_too_many, now, MAX_TOMBSTONES)).await?.map(|mut row| row.integer());
        let until = first_too_many.unwrap_or(i64::MIN).max(now - WEEK_MS);

        let old = format!(
            "SELECT {RECORD} FROM rounds WHERE listing IS NULL AND expires_at <= $3 AND {spent} LIMIT $2"
        );
        let delete = |round: &RoundRecord| vec![sql!("DELETE FROM rounds WHERE key = $1", round.key)];
        self.change_all(|| sql!(old.clone(), now, ROUNDS_AT_ONCE, until), delete, now).await.map(drop)
    }

    /// Closes the rounds whose command has died. It also erases the review of an edit as soon as that has ended,
    /// because it holds lines of a file. Returns whether it erased any.
    async fn tidy_commands(&self, now: i64) -> StoreResult<bool> {
        let of_commands = format!("SELECT {RECORD} FROM rounds WHERE asker > ''");
        let rounds = self.records(sql!(of_commands.clone()), now).await?;
        for round in rounds.iter().filter(|round| round.status != round.written_status) {
            self.write_closures(&[round], now).await?;
        }
        let [open, awaiting] = [RoundStatus::Open, RoundStatus::AwaitingReceipt].map(RoundStatus::as_str);
        let edits =
            format!(r#"{of_commands} AND status NOT IN ($1, $2) AND listing LIKE '%"purpose":"edit"%'"#);
        self.change_all(|| sql!(edits.clone(), open, awaiting), erase, now).await
    }

    /// Changes the rounds that a query finds, until it finds none. Returns whether there were any.
    async fn change_all(
        &self,
        query: impl Fn() -> Statement,
        change: impl Fn(&RoundRecord) -> Vec<Statement>,
        now: i64,
    ) -> StoreResult<bool> {
        let mut has_changed = false;
        loop {
            let mut rounds = self.records(query(), now).await?;
            // Processes that lock rows in the same order cannot deadlock.
            rounds.sort_by_key(|round| round.key.0);
            // If one of them has changed since it was read, the rest is left to the next purge.
            if rounds.is_empty() || self.write(rounds.iter().flat_map(&change).collect()).await?.is_none() {
                return Ok(has_changed);
            }
            has_changed = true;
        }
    }
}

fn erase(round: &RoundRecord) -> Vec<Statement> {
    // An edit is erased before its time is up, and its panel may still be waiting for the receipt.
    let strip = "UPDATE rounds SET listing = NULL, interview = NULL, receipt = CASE WHEN asker IS NOT NULL THEN receipt END
        WHERE key = $1 AND revision = $2 RETURNING 1";
    vec![
        sql!(strip, round.key, round.revision).required(),
        sql!("DELETE FROM contents WHERE round = $1", round.key),
        entries::delete(round.key),
    ]
}
