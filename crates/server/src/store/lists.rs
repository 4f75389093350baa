//! The queries behind the inbox's list, and the list of `GET /elicit/rounds`.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use askpanel_core::round::RoundStatus;

use super::batch::sql;
use super::database::StoreResult;
use super::entries::HAS_ENTRIES;
use super::handle::Store;
use super::rounds::RECORD;
use super::rows::RoundRecord;
use super::secret_hash::SecretHash;

pub const PAGE_SIZE: usize = 100;

/// The place after a round, in the order in which rounds got their status. The default is the start.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor(i64, [u8; 32]);

impl Cursor {
    pub fn after(round: &RoundRecord) -> Self {
        Self(round.changed_at, round.key.0)
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.0, SecretHash(self.1).id())
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (time, id) = text.split_once('.').ok_or(())?;
        let cursor = Self(time.parse().map_err(drop)?, SecretHash::from_id(id).0);
        if cursor.to_string() == text { Ok(cursor) } else { Err(()) }
    }
}

impl Store {
    /// Returns every open round, each closed one that has entries, and the latest answered ones.
    pub async fn list_for_inbox(&self, now: i64, max_answered: usize) -> StoreResult<Vec<RoundRecord>> {
        let listed =
            format!("SELECT {RECORD}, {HAS_ENTRIES} FROM rounds WHERE status = $1 AND listing IS NOT NULL");
        let query = |(status, word): (RoundStatus, &str)| match status {
            RoundStatus::Open => sql!(listed.clone(), word),
            RoundStatus::Closed(_) => sql!(format!("{listed} AND {HAS_ENTRIES}"), word),
            RoundStatus::Answered
            | RoundStatus::AwaitingReceipt
            | RoundStatus::Done
            | RoundStatus::Failed => {
                // Adding 0 keeps the planner from the index on that column, with which it would sort every round.
                let latest = format!("{listed} AND expires_at + 0 > $2 ORDER BY changed_at DESC LIMIT $3");
                sql!(latest, word, now, max_answered as i64)
            }
        };
        let (mut rounds, mut answered) = (Vec::new(), Vec::new());
        for mut row in self.read_all(RoundStatus::ALL.map(query).into()).await?.into_iter().flatten() {
            let (round, has_entries) = (self.read_record(&mut row, now), row.flag());
            match round.status {
                RoundStatus::Open => rounds.push(round),
                RoundStatus::Closed(_) => rounds.extend(has_entries.then_some(round)),
                RoundStatus::Answered
                | RoundStatus::AwaitingReceipt
                | RoundStatus::Done
                | RoundStatus::Failed => answered.push(round),
            }
        }
        answered.sort_by_key(|round| Reverse(round.changed_at));
        rounds.extend(answered.into_iter().take(max_answered));
        Ok(rounds)
    }

    /// Returns a page of the hosted rounds with these statuses, and one round more if there is a next page.
    pub async fn list_hosted(
        &self,
        statuses: &[RoundStatus],
        after: Cursor,
        now: i64,
    ) -> StoreResult<Vec<RoundRecord>> {
        self.close_expired(now).await?;
        let query = format!(
            "SELECT {RECORD} FROM rounds WHERE status = $1 AND (changed_at, key) > ($2, $3) AND is_hosted = 1
            ORDER BY changed_at, key LIMIT $4"
        );
        let page_of = |status: &RoundStatus| {
            sql!(query.clone(), status.as_str(), after.0, SecretHash(after.1), PAGE_SIZE as i64 + 1)
        };
        let rows = self.read_all(statuses.iter().map(page_of).collect()).await?;
        let mut rounds =
            Vec::from_iter(rows.into_iter().flatten().map(|mut row| self.read_record(&mut row, now)));
        rounds.sort_by_key(Cursor::after);
        rounds.truncate(PAGE_SIZE + 1);
        Ok(rounds)
    }
}
