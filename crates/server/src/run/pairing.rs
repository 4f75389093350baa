//! `askpanel pair`: the devices that may open a store's inbox.

use std::path::PathBuf;
use std::time::Duration;

use askpanel_system::Failure;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use tokio::runtime::Runtime;

use super::local_inbox::LocalInbox;
use crate::rounds::Rounds;
use crate::store::{InboxSecrets, ProcessLocks, StoreLocation};

/// The paired devices of a store's inbox, which need not be running.
pub struct Pairing {
    secrets: InboxSecrets,
    /// The link for paired devices, if an inbox runs.
    link: Option<String>,
    runtime: Runtime,
}

impl Pairing {
    /// `store` is the value of `--store`.
    pub fn of(store: Option<PathBuf>) -> Result<Self, Failure> {
        let runtime = Runtime::new().map_err(Failure::io("start"))?;
        let (secrets, link) = match StoreLocation::named(store)? {
            StoreLocation::Sqlite(file) => {
                let inbox = LocalInbox(ProcessLocks::next_to(file.as_deref()));
                (InboxSecrets::next_to(&inbox.0), inbox.paired_link())
            }
            postgres @ StoreLocation::Postgres(_) => {
                let rounds = runtime.block_on(Rounds::new(&postgres, Duration::MAX))?;
                (InboxSecrets::of(&rounds.store), runtime.block_on(rounds.announced_inbox())?)
            }
        };
        Ok(Self { secrets: secrets.map_err(Failure::io("find the inbox's devices"))?, link, runtime })
    }

    /// Returns the name of each paired device, and the local time at which it was paired.
    pub fn devices(&self) -> Result<Vec<(String, String)>, Failure> {
        let time = |since| {
            Timestamp::from_millisecond(since)
                .unwrap_or_default()
                .to_zoned_datetime(TimeZone::system())
                .strftime("%F %R")
                .to_string()
        };
        let devices = self.runtime.block_on(self.secrets.devices())?;
        Ok(devices.into_iter().map(|device| (device.name, time(device.since))).collect())
    }

    /// Returns a link that pairs the first browser to open it, under this name.
    pub fn new_link(&self, name: String) -> Result<String, Failure> {
        let not_running =
            || Failure::Other("no inbox is running; start `askpanel inbox`, and run this again".to_owned());
        let link = self.link.as_ref().ok_or_else(not_running)?;
        Ok(format!("{link}#pair={}", self.runtime.block_on(self.secrets.new_pairing_code(name))?))
    }

    /// Shuts a device out. Returns whether there was one of this name.
    pub fn revoke(&self, name: &str) -> Result<bool, Failure> {
        Ok(self.runtime.block_on(self.secrets.revoke(name))?)
    }
}
