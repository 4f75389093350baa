//! The query behind the inbox's list.

use askpanel_core::round::RoundStatus;
use rusqlite::Result;

use super::file::Store;
use super::rounds::RECORD_COLUMNS;
use crate::store::rows::InboxRow;
use crate::store::secret_hash::SecretHash;

impl Store {
    /// Returns every open round, each closed one that has entries, and the latest answered ones.
    pub fn list(&self, now: i64, max_answered: i64) -> Result<Vec<InboxRow>> {
        let listed =
            format!("SELECT {RECORD_COLUMNS}, key, changed_at FROM rounds WHERE listing IS NOT NULL");
        let sql = format!(
            "{listed} AND status IN ('open', 'withdrawn', 'expired', 'asker-gone', 'answered-in-terminal') UNION ALL SELECT * FROM (
            {listed} AND +status IN ('answered', 'awaiting-receipt', 'done', 'failed') AND +expires_at > ?1 ORDER BY changed_at DESC LIMIT ?2)"
        );
        let mut query = self.connection.prepare_cached(&sql)?;
        let (mut rows, mut listed) = (query.query([now, max_answered])?, Vec::new());
        while let Some(row) = rows.next()? {
            let (record, key) = (self.read_record(row, now)?, SecretHash(row.get("key")?));
            if !matches!(record.status, RoundStatus::Closed(_)) || self.has_entries(key)? {
                listed.push(InboxRow {
                    key,
                    status: record.status,
                    changed_at: row.get("changed_at")?,
                    listing: record.listing,
                });
            }
        }
        Ok(listed)
    }
}
