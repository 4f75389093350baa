//! The rows of the inbox.

use askpanel_core::internal::RoundStatus;
use rusqlite::Result;

use super::file::Store;
use super::life::HEAD;
use crate::rounds::key::Key;

pub struct ListedRow {
    pub key: Key,
    pub status: RoundStatus,
    pub changed_at: i64,
    pub listing: Option<String>,
}

impl Store {
    /// Every open round, each closed one that has entries, and the last that were answered.
    pub fn list(&self, now: i64, most_answered: i64) -> Result<Vec<ListedRow>> {
        let listed = format!("SELECT {HEAD}, key, changed_at FROM rounds WHERE listing IS NOT NULL");
        let sql = format!(
            "{listed} AND status IN ('open', 'withdrawn', 'expired', 'asker-gone') UNION ALL SELECT * FROM (
            {listed} AND +status IN ('answered', 'awaiting-receipt', 'done', 'failed') AND +expires_at > ?1 ORDER BY changed_at DESC LIMIT ?2)"
        );
        let mut query = self.connection.prepare_cached(&sql)?;
        let (mut rows, mut listed) = (query.query([now, most_answered])?, Vec::new());
        while let Some(row) = rows.next()? {
            let (head, key) = (self.read_head(row, now)?, Key(row.get("key")?));
            if !matches!(head.status, RoundStatus::Closed(_)) || self.has_entries(key)? {
                listed.push(ListedRow {
                    key,
                    status: head.status,
                    changed_at: row.get("changed_at")?,
                    listing: head.listing,
                });
            }
        }
        Ok(listed)
    }
}
